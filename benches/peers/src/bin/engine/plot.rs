//! Time against board size as SVG, with both axes logarithmic.

const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#9c4f96", "#000000", "#b58900"];

/// Each line has a name, and nanoseconds for each side from 32 to 16384.
pub fn draw(lines: &[(String, Vec<(usize, f64)>)]) -> String {
    let x = |side: usize| 70.0 + ((side as f64).log2() - 5.0) * 55.0;
    let y = |nanoseconds: f64| 320.0 - (nanoseconds / 0.03).log10() * 92.0;
    let text = |x: f64, y: f64, style: &str, words: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" {style}>{words}</text>"#)
    };

    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 375" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="740" height="375" fill="white"/>"#.to_owned(),
        text(20.0, 22.0, r#"font-weight="bold""#, "Nanoseconds for each opened cell"),
        text(317.0, 364.0, r#"text-anchor="middle""#, "side of a square board"),
    ];
    for level in [0.1, 0.3, 1.0, 3.0, 10.0, 30.0] {
        parts.push(format!(r##"<path d="M70 {:.0}H565" stroke="#ddd"/>"##, y(level)));
        parts.push(text(60.0, y(level) + 4.0, r#"text-anchor="end""#, &level.to_string()));
    }
    for side in (5..=14).map(|power| 1 << power) {
        parts.push(text(x(side), 340.0, r#"text-anchor="middle""#, &side.to_string()));
    }
    let mut labelled: Vec<f64> = Vec::new();
    for ((name, points), colour) in lines.iter().zip(COLOURS) {
        let path: Vec<String> =
            points.iter().map(|&(side, time)| format!("{:.0},{:.1}", x(side), y(time))).collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            path.join(" ")
        ));
        let mut height = points.last().map_or(0.0, |&(_, time)| y(time) + 4.0);
        while labelled.iter().any(|other| (other - height).abs() < 15.0) {
            height -= 1.0;
        }
        labelled.push(height);
        parts.push(text(575.0, height, &format!(r#"fill="{colour}""#), name));
    }
    parts.join("\n") + "\n</svg>\n"
}
