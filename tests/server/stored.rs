//! What release 1.1 wrote through serde still opens, in JSON and in binary.

use minegrid::{Mines, Snapshot};

#[path = "../golden/server_values.rs"]
mod golden;

/// All that a snapshot holds, but for the last bit of a probability, which JSON may change.
fn content(snapshot: &Snapshot) -> String {
    let view = snapshot.view();
    let mines = if let Mines::Probability(it) = view.mines() {
        format!("{it:.12}")
    } else {
        view.mines().to_string()
    };
    format!(
        "{view} {mines} {:?}",
        (view.shape(), view.lives(), view.status(), view.protection(), view.safe_start())
    )
}

#[test]
fn options_snapshots_moves_and_logs_of_updates_open_whole() {
    let (options, logs, moves, outcomes) = golden::of_release_1_1();
    let files: [golden::Values; 2] = [
        postcard::from_bytes(include_bytes!("../golden/server.v2")).unwrap(),
        serde_json::from_slice(include_bytes!("../golden/server.v2.json")).unwrap(),
    ];
    for file in files {
        assert_eq!((&file.2, &file.3, file.0.len(), file.1.len()), (&moves, &outcomes, 5, 3));
        for (stored, ours) in file.0.into_iter().zip(&options) {
            let as_json = |options| serde_json::to_value(options).unwrap().to_string();
            let rounded = |text: String| text.replace("0.09090909090909093", "0.09090909090909091");
            assert_eq!(rounded(as_json(&stored)), as_json(ours));
        }
        for ((mut client, log, game), ours) in file.1.into_iter().zip(&logs) {
            assert_eq!((content(&client), &game), (content(&ours.0), &ours.2));
            // A snapshot of this release takes the old updates too.
            let mut numbered = ours.0.clone();
            for ((update, stored), (_, expected)) in log.iter().zip(&ours.1) {
                assert_eq!((update.number(), content(stored)), (None, content(expected)));
                client.apply(update).and_then(|()| numbered.apply(update)).unwrap();
                // That release did not store the opening that is promised around a start.
                assert_eq!((content(&client), &numbered), (content(expected), expected));
            }
        }
    }
}
