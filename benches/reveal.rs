//! The three strategies beside the queue of cells, from Expert to 16384×16384, and the
//! flood in every topology.
//!
//! Each figure is one whole `reveal` call on a covered board. Making that board
//! and dropping it are not timed. One ring alone is timed with its undo.
//! Throughput counts the cells that opened.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

#[path = "support/boards.rs"]
mod boards;
#[path = "support/queue.rs"]
mod queue;

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use minegrid::{Minefield, RevealStrategy, Topology};
use queue::QueueOfCells;

/// Times `work` on a fresh clone of `board` in each iteration.
fn on_clones<B: Clone, T>(
    bencher: &mut Bencher<'_>,
    board: &B,
    cells: usize,
    work: impl Fn(&mut B) -> T,
) {
    // Small boards go in batches, or reading the clock would outweigh the work.
    let batch = (100_000 / cells).max(1) as u64;
    bencher.iter_custom(|iterations| {
        let time_batch = |done: u64| {
            let mut boards = vec![board.clone(); batch.min(iterations - done) as usize];
            let start = Instant::now();
            boards.iter_mut().for_each(|board| drop(std::hint::black_box(work(board))));
            start.elapsed()
        };
        (0..iterations).step_by(batch as usize).map(time_batch).sum()
    });
}

fn reveal(criterion: &mut Criterion) {
    for (rows, cols) in [(16, 30), (256, 256), (4096, 4096), (16384, 16384)] {
        for percent in [0, 5, 10] {
            let (layout, start) = boards::random(rows, cols, f64::from(percent) / 100.0);
            let covered = Minefield::from_layout(layout.clone());
            let mut group = criterion.benchmark_group(format!("{rows}x{cols} at {percent}%"));
            group.sample_size(10).sampling_mode(SamplingMode::Flat);
            group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));

            for strategy in
                [RevealStrategy::OneRing, RevealStrategy::Recursive, RevealStrategy::Iterative]
            {
                let flood = if strategy == RevealStrategy::OneRing {
                    strategy
                } else {
                    RevealStrategy::Iterative
                };
                let opened =
                    covered.clone().reveal_with(start, flood).expect("a covered cell").opened();
                group.throughput(Throughput::Elements(opened));
                group.bench_function(format!("{strategy:?}"), |bencher| {
                    if strategy == RevealStrategy::OneRing {
                        // A clone of a huge board for each nine cells would take hours.
                        let mut game = covered.clone();
                        return bencher.iter(|| (game.reveal_with(start, strategy), game.undo()));
                    }
                    on_clones(bencher, &covered, rows * cols, |game| {
                        game.reveal_with(start, strategy)
                    });
                });
            }

            let cells = LazyCell::new(|| {
                let cells = QueueOfCells::new(&layout);
                let (mut theirs, mut ours) = (cells.clone(), covered.clone());
                assert_eq!(
                    Ok(theirs.reveal(start)),
                    ours.reveal(start).map(|outcome| outcome.opened())
                );
                assert!(ours.changes().positions().all(|pos| theirs.is_open(pos)));
                cells
            });
            group.bench_function("queue of cells", |bencher| {
                on_clones(bencher, &*cells, rows * cols, |cells| cells.reveal(start));
            });
        }
    }
}

fn topologies(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("4096x4096 at 5%, by topology");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    for &topology in Topology::ALL {
        let (layout, start) = boards::random_in(topology, 4096, 4096, 0.05);
        let covered = Minefield::from_layout(layout);
        group.throughput(Throughput::Elements(
            covered.clone().reveal(start).expect("a blank").opened(),
        ));
        group.bench_function(topology.to_string(), |bencher| {
            on_clones(bencher, &covered, 4096 * 4096, |game| game.reveal(start));
        });
    }
}

criterion_group!(benches, reveal, topologies);
criterion_main!(benches);
