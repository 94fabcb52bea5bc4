//! Options as text.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use minegrid::format::{Format, ParseError};
use minegrid::{FirstReveal, Mines, Preset, RevealStrategy, Size};

use crate::support::Dice;

fn check_names<T>(all: &[T])
where
    T: Copy + Debug + Display + PartialEq + FromStr<Err = ParseError>,
{
    let message = "?".parse::<T>().unwrap_err().to_string();
    for &value in all {
        let name = value.to_string();
        let shouted = name.to_uppercase().replace('-', "_");
        for typed in [&name, &shouted, &format!("{value:?}"), &format!("\u{feff} {name}\r\n")] {
            assert_eq!(typed.parse(), Ok(value));
        }
        assert!(message.contains(&name.to_lowercase()), "{message}");
        assert!(name[1..].parse::<T>().is_err());
    }
}

#[test]
fn every_name_is_read_back_however_it_is_typed() {
    check_names(Preset::ALL);
    check_names(FirstReveal::ALL);
    check_names(RevealStrategy::ALL);
    check_names(Format::ALL);
    assert_eq!(format!("{:>9}", RevealStrategy::OneRing), " one-ring");
}

#[test]
fn a_size_is_rows_and_then_columns() {
    for text in ["16x30", "16×30", " 16 X 30\n"] {
        assert_eq!(text.parse(), Ok(Size::new(16, 30)));
    }
    for text in ["", "16", "16x", "16x30x99", "-1x5", "1.5x2", "99999999999999999999x1"] {
        let error = text.parse::<Size>().unwrap_err();
        assert_eq!(error.to_string(), "expected rows and columns, such as 16x30");
    }
}

#[test]
fn mines_are_a_count_or_a_percentage() {
    for (text, mines) in [
        ("99", Mines::Count(99)),
        ("0%", Mines::Probability(0.0)),
        ("0.05%", Mines::Probability(0.0005)),
        ("7.3%", Mines::Probability(0.073)),
        ("10%", Mines::Probability(0.1)),
        ("100%", Mines::Probability(1.0)),
    ] {
        assert_eq!((text.parse(), mines.to_string().as_str()), (Ok(mines), text));
    }
    assert_eq!(" 15 % ".parse(), Ok(Mines::Probability(0.15)));
    for text in ["", "%", "0.15", "-1", "-1%", "100.1%", "nan%", "inf%", "1e1%", "1,5%"] {
        assert!(text.parse::<Mines>().is_err(), "{text}");
    }
    assert!(format!("{:0>401}", 1).parse::<Mines>().is_err());
    for (chance, text) in [(f64::NAN, "NaN%"), (-0.5, "-50%"), (12.0, "1200%"), (-0.0, "0%")] {
        assert_eq!(Mines::Probability(chance).to_string(), text);
    }
}

/// One bit of difference could give a seed another board.
#[test]
fn a_probability_comes_back_from_its_text_exactly() {
    let mut dice = Dice(1);
    let any_bits = (0..2000).map(|_| dice.word() % 1_f64.to_bits());
    for chance in any_bits.chain([1]).map(f64::from_bits).chain((0..1000).map(|n| n as f64 / 999.0))
    {
        let mines = Mines::Probability(chance);
        assert_eq!(mines.to_string().parse(), Ok(mines));
    }
}

#[test]
fn positions_and_actions_parse_as_they_print_and_as_people_type_them() {
    use minegrid::{Action, Pos};

    for text in ["(3, -4)", "3,-4", " 3  -4\r\n", "( 3 -4 )"] {
        assert_eq!(text.parse(), Ok(Pos::new(3, -4)), "{text}");
    }
    for text in ["", "3", "3,4,5", "(3, 4", "3.0 4", "3 4 5", "99999999999999999999 0"] {
        assert!(text.parse::<Pos>().is_err(), "{text}");
    }
    assert!(Action::ALL.iter().all(|action| action.to_string().parse() == Ok(*action)));
    assert_eq!("Flag_Around".parse(), Ok(Action::FlagAround));
}
