//! Boards as SVG.

use std::collections::{HashMap, HashSet};

use quinal_rules::Place;
use quinal_rules::Rules;
use quinal_rules::drawing::{Control, ControlRole, Drawing};
use quinal_rules::{Reconstruction, RuleFile};

const RULES: &str = r#"reconstruction test
title "T"
summary "S"
game DLP.Games.0
clause all
  text "All."
  supplied
  players 2
  board of squares
  grid 3 by 3
  first player 1
  mark 5 with "<i>"
  kind man "&"
  for player 1: called "<b>"
  for player 1: start 1 on 1
  start 2 on reserve
  action place: from reserve to board
  win if own on reserve = 0
"#;

fn rules() -> Rules {
    let file = RuleFile {
        name: "test.rules".to_owned(),
        text: RULES.to_owned(),
    };
    let source = Reconstruction::read(&file, &[]).unwrap();
    source.compile(&source.choose([]).unwrap()).unwrap()
}

#[test]
fn text_from_the_rules_and_from_the_caller_is_escaped() {
    let rules = rules();
    let control = Control {
        href: "/play?a=1&b=\"2\"".to_owned(),
        label: "<u>".to_owned(),
        role: ControlRole::Target,
    };
    let controls = HashMap::from([(Place::site(2).into(), control)]);
    let svg = Drawing::for_play(&rules, rules.start(), &controls).svg_file("<s>", "a>b{}");
    for escaped in [
        "<title>&#60;s&#62;</title>",
        "<style>a&#62;b{}</style>",
        "aria-label=\"Player 1 (&#60;b&#62;)",
        "<desc>Player 1 (&#60;b&#62;)",
        ">&#60;b&#62;, waiting</text>",
        "<text>&#60;i&#62;</text>",
        ">&#38;</text>",
        "href=\"/play?a=1&#38;b=&#34;2&#34;\"",
        "<title>&#60;u&#62;</title>",
    ] {
        assert!(svg.contains(escaped), "{escaped} is not in {svg}");
    }
}

#[test]
fn an_element_has_no_styles_and_lights_only_the_chosen_sites() {
    let rules = rules();
    let mut drawing = Drawing::still(&rules, rules.start());
    drawing.light(&[9]);
    let svg = drawing.svg_element().to_string();
    assert!(svg.contains(r#"<g data-place="9" class="lit">"#));
    assert_eq!(svg.matches(r#"class="lit""#).count(), 1);
    assert!(!svg.contains("<style>") && !svg.contains("href"));
}

fn start_of(statements: &str) -> (String, String) {
    let rules = super::compiled(&super::second(&format!(
        "players 2\naction wait\ndraw if own on board = 99\n{statements}"
    )));
    let drawing = Drawing::still(&rules, rules.start());
    let svg = drawing.svg_element().to_string();
    (svg, drawing.description)
}

/// The group of a site, or of a tray.
fn place<'a>(svg: &'a str, name: &str) -> &'a str {
    let opening = format!("<g data-place=\"{name}\"");
    svg.lines().find(|line| line.contains(&opening)).unwrap()
}

#[test]
fn each_likeness_has_a_shape_of_its_own_that_needs_no_font() {
    let names =
        "king queen counsellor rook chariot boat bishop elephant knight camel pawn crowned tiger";
    let mut statements = "board of squares\ngrid 13 by 1\nstart 1 on reserve\n".to_owned();
    for (site, name) in (1..).zip(names.split(' ')) {
        statements += &format!("kind k{site} as {name}\nfor player 1: start 1 k{site} on {site}\n");
    }
    let (svg, _) = start_of(&statements);
    let shape = |site: u8| {
        let drawn = place(&svg, &site.to_string())
            .split_once("carved")
            .unwrap()
            .1;
        // The site's number follows its piece.
        drawn.split_once("<text class=\"caption").unwrap().0
    };
    let shapes: HashSet<_> = (1..=13).map(shape).collect();
    assert_eq!(shapes.len(), 13);
    assert!(shapes.iter().all(|shape| !shape.contains("<text")));
}

#[test]
fn tiles_point_away_from_their_owner_and_each_kind_in_hand_is_shown() {
    let (svg, words) = start_of(
        "board of squares\ngrid 3 by 3\nkind pawn \"歩\" as tile\nkind gold \"金\" as tile\n\
         reserve keeps kinds\nfor player 1: start 1 pawn on 8\nfor player 2: start 1 pawn on 2\n\
         for player 1: start 2 gold on reserve\nfor player 1: start 1 pawn on reserve",
    );
    assert!(place(&svg, "8").contains("rotate(0)") && place(&svg, "2").contains("rotate(180)"));
    let in_hand: Vec<_> = svg
        .lines()
        .filter(|line| line.contains("data-kind"))
        .collect();
    assert!(in_hand.len() == 2 && in_hand[0].contains('歩'));
    assert!(in_hand[1].contains('金') && in_hand[1].contains(">2</text>"));
    assert!(words.starts_with("Player 1: 1 pawn in hand, 2 gold in hand, 1 pawn on square 8."));
}

#[test]
fn every_other_square_is_dark_on_a_grid_and_on_rings() {
    let dark = |svg: &str| -> Vec<usize> {
        let squares = (1..).zip(svg.split("class=\"square").skip(1));
        squares
            .filter(|(_, rest)| rest.starts_with(" dark"))
            .map(|(site, _)| site)
            .collect()
    };
    let (grid, _) = start_of("board of squares\ngrid 4 by 2\nmark 5 with chequer\nstart 1 on 1");
    assert_eq!(dark(&grid), [2, 4, 5, 7]);
    let (rings, words) =
        start_of("board of squares\nrings 2 of 4\nmark 1 with chequer\nstart 1 on 1");
    assert_eq!(dark(&rings), [1, 3, 6, 8]);
    assert!(words.starts_with("2 rings of 4 squares"));
}

#[test]
fn stores_and_flags_are_drawn_and_described() {
    let (svg, words) = start_of(
        "board of pits\nrow 1..4\nstart 1 on 1\nmark 4 with store\nflag closed \"×\"\nflag hidden\n\
         for player 2: at start then flag 2 as closed then flag 3 as hidden",
    );
    assert_eq!(svg.matches("pit store").count(), 1);
    assert!(place(&svg, "2").contains("token black") && !place(&svg, "3").contains("token"));
    assert!(
        words.starts_with("Stores: hole 4.") && words.ends_with("hole 1, hole 2 marked closed.")
    );
}
