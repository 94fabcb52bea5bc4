//! What release 1.1 wrote through serde still opens, in JSON and in binary.

use minegrid::replay::Verdict;
use minegrid::{FirstReveal, Guesses, MinefieldBuilder, Mines, Preset, Snapshot};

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

/// The value as it comes back from JSON and from a binary format.
fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> [T; 2] {
    let json = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    [json, postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()]
}

#[test]
fn promised_cells_and_the_total_after_an_edit_reach_a_client() {
    let options = Preset::Beginner.builder().first_reveal(FirstReveal::Opening).start((4, 4));
    let fair = options.clone().guesses(Guesses::Strict).keep_clear([(0, 0), (8, 1)]);
    for client in sent(&fair.seed(1).build().unwrap().view().to_snapshot().unwrap()) {
        assert_eq!(client.view().promised_safe().count(), 11);
    }

    let mut game = options.seed(1).build().unwrap();
    let client = game.view().to_snapshot().unwrap();
    let is_mine = game.layout().unwrap().is_mine((0, 0)).unwrap();
    game.set_mine((0, 0), !is_mine).unwrap();
    for (mut client, update) in sent(&client).into_iter().zip(sent(&game.update().unwrap())) {
        client.apply(&update).unwrap();
        assert!(client.view() == game.view() && client.view().mines() != Mines::Count(10));
    }
}

#[test]
fn a_verdict_keeps_its_survival_and_one_from_before_that_field_still_opens() {
    let builder = MinefieldBuilder::from_layout("*.".parse().unwrap());
    let mut game = builder.guesses(Guesses::Forgiven).build().unwrap();
    game.reveal((0, 0)).unwrap();
    let verdict = minegrid::replay::review(&game, &mut minegrid::solver::Solver::new()).unwrap()[0];
    assert_eq!((sent(&verdict), verdict.risk, verdict.survival), ([verdict; 2], 0.5, 1.0));

    let mut json = serde_json::to_value(verdict).unwrap();
    json.as_object_mut().unwrap().remove("survival").unwrap();
    let fields = (verdict.made, 0_usize, verdict.time, verdict.judgement, 0.5, verdict.best);
    let binary = postcard::to_allocvec(&fields).unwrap();
    let old: [Verdict; 2] =
        [serde_json::from_value(json).unwrap(), postcard::from_bytes(&binary).unwrap()];
    assert_eq!(old.map(|it| (it.judgement, it.survival)), [(verdict.judgement, 0.5); 2]);
}
