//! The server example, as its own client and others use it.

use serde_json::Value;

use crate::support::program::run;

#[test]
fn the_client_recovers_from_a_lost_reply_and_draws_the_won_board() {
    let output = run("server", &[], b"").output;
    let (moves, screen) = output.split_once(", won\n").unwrap();
    assert_eq!(moves.matches("fetched again").count(), 1);
    assert_eq!((screen.matches('.').count(), screen.matches(char::is_numeric).count()), (10, 71));
}

#[test]
fn each_bad_request_is_refused_by_its_code_and_the_game_goes_on() {
    let flag = r#"{"play": {"action": "Flag", "pos": {"row": 0, "col": 6}}}"#;
    let requests = [
        (flag, "no-game"),
        (r#"{"new": {"layout": ["......*"], "strategy": "OneRing"}}"#, ""),
        (r#"{"new": {"size": {"rows": 101, "cols": 100}}}"#, "too-many-cells"),
        (
            r#"{"play": {"action": "Reveal", "pos": {"row": 0, "col": 0}, "strategy": "Iterative"}}"#,
            "strategy",
        ),
        (r#"{"play": {"action": "Reveal", "pos": {"row": -1, "col": 0}}}"#, "out-of-bounds"),
        (&flag[..20], "bad-request"),
        (&" ".repeat(200_000), "too-long"),
        (flag, ""),
    ];
    let input: String = requests.iter().map(|(request, _)| format!("{request}\n")).collect();
    let output = run("server", &["--serve"], input.as_bytes()).output;
    let replies: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let codes = replies.iter().map(|reply| reply["refused"]["code"].as_str().unwrap_or(""));
    assert!(codes.eq(requests.iter().map(|&(_, code)| code)), "{output}");
    assert_eq!(replies[7]["update"]["cells"], "(6)F");
}
