//! Makes up crowded games whose moves are judged by what they leave: check, repetition and liberties.

use super::Random;

/// On both sides of the 61 sites that fit in one word.
const GRIDS: [(usize, usize); 5] = [(3, 4), (4, 4), (5, 5), (8, 8), (3, 24)];
const REACHES: [&str; 12] = [
    "next to source going anywhere",
    "next to source going forward",
    "jump 1 by 2 from source",
    "open from source going anywhere",
    "nearest from source going anywhere",
    "path (0, 1) repeated from source",
    "path (1, 1) repeated from source",
    "path (0, 1) (1, 1) from source",
    "path (1, 1) (0, 1) repeated from source",
    "path (0, 1) repeated over 1 from source",
    "path (0, 1) repeated from source where (number of here mod 3 > 0)",
    "lines from source while (own on here = 0)",
];
const GUARDS: [&str; 6] = [
    "if pieces on target = 0",
    "if enemy on target > 0",
    "if enemy king on target = 0 or score > 2",
    "if number of source > number of target or pieces on target > 0",
    "as king if number of target < 4",
    "as tower",
];
const EXTRAS: [&str; 18] = [
    "forbid leaving enemy king on path (0, 1) repeated from throne going forward > 0",
    "forbid leaving enemy on nearest from throne going diagonally > 0 and score > 1",
    "forbid leaving opponent (in_check)",
    "forbid leaving occurrences + opponent (occurrences) > 0",
    "forbid leaving opponent (score) > 2 and occurrences > 0",
    "forbid leaving places in next to target where (pieces on here = 0) = 0",
    "forbid leaving places in (group of target where (own on here > 0)) where (breathes) = 0",
    "forbid leaving places in next to source where (own tower on here > 0) > 1",
    "oblige leaving not (own tower on landing > 0 and opponent (in_check))",
    "oblige leaving number of takeoff > 0 or not opponent (in_check and blocked)",
    "after move then add 1 to score",
    "after move then turn own pawn on 1..3 into tower",
    "after move then turn own tower on 4..6 into king",
    "after move if enemy on target > 0 then turn enemy on target into tower",
    "after move if piece is pawn then send enemy on next to target to dead",
    "after move if piece is tower and played = 1 then move again",
    "after move then at each next to target if enemy on here > 0 and places in (group of here \
     where (enemy on here > 0)) where (breathes) = 0 do send enemy on here to reserve",
    "action drop: from reserve to board where (pieces on here = 0)",
];

pub fn game(random: &mut Random) -> String {
    let (players, (columns, rows)) = (random.pick(&[2, 2, 2, 3]), random.pick(&GRIDS));
    let mut lines = vec![format!(
        "players {players}\nfirst player 1\ncounter score\nreserve keeps kinds\n\
         kind pawn\nkind king\nkind tower\nstart 3 on reserve\n\
         define places throne = first of board where (own king on here > 0)\n\
         define condition in_check = attacked throne\n\
         define condition breathes = places in next to here where (pieces on here = 0) > 0"
    )];
    lines.push(if random.one_in(6) {
        format!("board of squares\nrings {columns} of {rows}")
    } else {
        format!("board of squares\ngrid {columns} by {rows}")
    });
    if players == 3 && random.one_in(2) {
        lines.push("team 1, 3".to_owned());
    }
    // The last sites, so that on a large board play is on both sides of the first word's end.
    let mut free: Vec<_> = (1..=columns * rows).rev().take(24).collect();
    for player in 1..=players {
        for kind in ["king", "tower", "pawn", "tower"] {
            let site = free.swap_remove(random.below(free.len()));
            lines.push(format!("for player {player}: start 1 {kind} on {site}"));
        }
    }
    lines.push("action go: king from board to next to source going anywhere".to_owned());
    for kind in ["pawn", "tower", "tower", random.pick(&["", "king", "pawn"])] {
        let (name, reach) = (random.pick(&["go", "other"]), random.pick(&REACHES));
        let guard = if random.one_in(3) {
            random.pick(&GUARDS)
        } else {
            ""
        };
        lines.push(format!(
            "action {name}: {kind} from board to {reach} {guard}"
        ));
    }
    let capture = random.pick(&[
        "after move then send enemy on target to dead",
        "after move then send enemy on target to reserve as own",
        "after move if enemy king on target = 0 then send enemy on target to dead",
    ]);
    for usual in [
        capture,
        "forbid if own on target > 0",
        "forbid leaving in_check",
    ] {
        if !random.one_in(8) {
            lines.push(usual.to_owned());
        }
    }
    let extras = EXTRAS.into_iter().filter(|_| random.one_in(7));
    lines.extend(extras.map(str::to_owned));
    lines.push("lose if on_turn and blocked".to_owned());
    format!(
        "reconstruction made-up\nlanguage 2\ntitle \"T\"\nsummary \"S\"\ngame DLP.Games.0\nclause all\ntext \"All.\"\nsupplied\n{}\n",
        lines.join("\n")
    )
}
