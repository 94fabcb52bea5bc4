//! Reading replays and working out their statistics, beside ms_toollib.
//!
//! Arguments are replay files. Each is also written as EVF, from which ms_toollib must get our
//! figures. The times are for the Expert games that both can read.

use std::collections::BTreeMap;
use std::error::Error;

use minegrid::replay::{Replay, ReplayFormat};
use minegrid_peers::{Ratio, heading, median, row, timed};
use ms_toollib::videos::NewSomeVideo2;
use ms_toollib::{AvfVideo, EvfVideo, MvfVideo, RmvVideo};

/// 3BV, solved 3BV, left clicks, right clicks and chords.
type Figures = [u64; 5];

fn ours(file: &[u8]) -> Result<Figures, Box<dyn Error>> {
    let it = Replay::read(file)?.stats()?;
    Ok([it.three_bv(), it.solved_three_bv(), it.left_clicks(), it.right_clicks(), it.chords()])
}

fn theirs(file: &[u8], format: ReplayFormat) -> Option<Figures> {
    macro_rules! read {
        ($video:ident) => {{
            let mut video = $video::new(file.to_vec(), "");
            video.parse().ok()?;
            video.data.analyse();
            video.data.set_current_time(1e9);
            let it = &video.data;
            [
                it.static_params.bbbv,
                it.get_bbbv_solved().ok()?,
                it.get_left(),
                it.get_right(),
                it.get_double(),
            ]
        }};
    }
    let figures = match format {
        ReplayFormat::Avf => read!(AvfVideo),
        ReplayFormat::Evf => read!(EvfVideo),
        ReplayFormat::Rmv => read!(RmvVideo),
        // It reads only version 0.97.
        ReplayFormat::Mvf if file.get(27) == Some(&b'5') => read!(MvfVideo),
        _ => return None,
    };
    Some(figures.map(|figure| figure as u64))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut times, mut agreed) = (BTreeMap::<String, (usize, f64, f64)>::new(), 0);
    for path in std::env::args().skip(1) {
        let file = std::fs::read(&path)?;
        let (replay, figures) = (Replay::read(&file)?, ours(&file)?);
        match replay.write(ReplayFormat::Evf).map(|evf| theirs(&evf, ReplayFormat::Evf)) {
            Ok(read) if read == Some(figures) => agreed += 1,
            Ok(read) => return Err(format!("{path} as EVF: {read:?}, not {figures:?}").into()),
            Err(error) => println!("{path}: {error}"),
        }
        let format = replay.format().ok_or("a file has a format")?;
        if replay.layout().mine_count() == 99 && theirs(&file, format) == Some(figures) {
            let turns =
                (0..15).map(|_| (timed(|| ours(&file)).0, timed(|| theirs(&file, format)).0));
            let (ours, theirs) = turns.unzip();
            let sums = times.entry(format.to_string()).or_default();
            *sums = (sums.0 + 1, sums.1 + median(ours), sums.2 + median(theirs));
        }
    }
    println!("ms_toollib gets our figures from {agreed} files that we wrote.");
    heading("Reading an Expert game, with its statistics", "ms_toollib");
    for (format, (count, ours, theirs)) in times {
        let each = 1e6 / count as f64;
        row(&format!("{format} ({count} files)"), ours * each, theirs * each, "µs", Ratio::Speed);
    }
    Ok(())
}
