//! Positions and updates through serde.
//!
//! In a format for people, such as JSON, the number of an update is a field that may be missing. A
//! binary format cannot leave a field out, so there that field is `()`, which takes no room, and
//! the number is appended to the cells.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{Cell, Digest, Snapshot, Update, View};
use crate::geometry::Pos;
use crate::layout::rows_form::{Drawing, Tags, parse};
use crate::rules::{FirstReveal, Mines, Status};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct SnapshotForm<C, N> {
    mines: Mines,
    status: Status,
    protection: FirstReveal,
    safe_start: Option<Pos>,
    cells: C,
    #[serde(default)]
    number: N,
}

/// It has `mines`, `status`, `protection`, `safe_start`, the `cells` as the player sees them, and
/// the `number` of the last update. It is read back as a [`Snapshot`].
impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbol = |pos| self.symbol(pos);
        let (is_readable, number) = (serializer.is_human_readable(), self.update_number());
        let update_number = number.filter(|_| !is_readable);
        let (topology, lives) = (self.shape().topology(), self.lives());
        let (is_opening, safe) = (self.promises.is_opening, self.promises.cells.into());
        let tags = Tags { topology, lives, is_opening, safe, update_number };
        let cells = Drawing { size: self.size(), symbol, tags };
        let Self { mines, status, protection, .. } = *self;
        let safe_start = self.safe_start();
        if is_readable {
            SnapshotForm { mines, status, protection, safe_start, cells, number }
                .serialize(serializer)
        } else {
            SnapshotForm { mines, status, protection, safe_start, cells, number: () }
                .serialize(serializer)
        }
    }
}

/// The same as its [`View`].
impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let form = SnapshotForm::<_, Option<u64>>::deserialize(deserializer)?;
            form.to_snapshot(form.number)
        } else {
            SnapshotForm::<_, ()>::deserialize(deserializer)?.to_snapshot(None)
        }
    }
}

impl<N> SnapshotForm<Vec<String>, N> {
    fn to_snapshot<E: Error>(&self, number: Option<u64>) -> Result<Snapshot, E> {
        let (rows, Tags { topology, lives, is_opening, safe, update_number }) =
            Tags::split(&self.cells, true)?;
        let cells = parse(rows, |c| match c {
            '~' => Some(None),
            _ => Cell::from_symbol(c).map(Some),
        })?;
        let checked = Snapshot::new(cells, self.mines).and_then(|mut snapshot| {
            snapshot.set_lives(lives)?;
            // Release 1.0 could leave a position without a covered cell as playing.
            if snapshot.view().open_count() < snapshot.view().shape().cell_count()
                || self.status != Status::Playing
            {
                snapshot.set_status(self.status)?;
            }
            snapshot.set_protection(self.protection)?;
            snapshot.set_safe_start(self.safe_start)?;
            snapshot.set_promised(safe.into_owned())?;
            snapshot.update_number = number.or(update_number);
            Ok(snapshot)
        });
        let mut snapshot =
            checked.map_err(E::custom)?.with_topology(topology).map_err(E::custom)?;
        snapshot.is_opening = is_opening;
        Ok(snapshot)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Update")]
struct UpdateForm<C, N> {
    board: Digest,
    before: Option<Digest>,
    after: Digest,
    restart: bool,
    status: Status,
    protection: FirstReveal,
    safe_start: Option<Pos>,
    cells: C,
    #[serde(default)]
    number: N,
}

impl Update {
    const fn form<'a, N>(&self, cells: &'a str, number: N) -> UpdateForm<&'a str, N> {
        let Self { board, before, after, restart, status, protection, safe_start, .. } = *self;
        UpdateForm { board, before, after, restart, status, protection, safe_start, cells, number }
    }
}

/// It has the fields that the [manual](crate::manual::storage#updates) lists.
impl Serialize for Update {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.number {
            _ if serializer.is_human_readable() => {
                self.form(&self.cells, self.number).serialize(serializer)
            }
            Some(number) => {
                self.form(&format!("{}#{number}", self.cells), ()).serialize(serializer)
            }
            None => self.form(&self.cells, ()).serialize(serializer),
        }
    }
}

/// Its cells are checked when it is applied.
impl<'de> Deserialize<'de> for Update {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let form = UpdateForm::<_, Option<u64>>::deserialize(deserializer)?;
            let number = form.number;
            Ok(form.into_update(number))
        } else {
            Ok(UpdateForm::<_, ()>::deserialize(deserializer)?.into_update(None))
        }
    }
}

impl<N> UpdateForm<String, N> {
    /// Without a `number`, it takes the one that may follow the cells.
    fn into_update(self, mut number: Option<u64>) -> Update {
        let Self { board, before, after, restart, status, protection, safe_start, .. } = self;
        let mut cells = self.cells;
        if let (None, Some((listed, digits))) = (number, cells.rsplit_once('#'))
            && let Ok(tagged) = digits.parse()
        {
            number = Some(tagged);
            cells.truncate(listed.len());
        }
        Update { number, board, before, after, restart, status, protection, safe_start, cells }
    }
}
