//! What several example programs share.
#![allow(dead_code, reason = "each program uses a part")]

pub mod advice;
pub mod density;
pub mod exit;
pub mod files;
pub mod odds;
pub mod position;
pub mod review;
pub mod rules;
pub mod topology;
