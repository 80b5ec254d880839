//! Carved pieces as SVG paths, 100 units wide about their middle. They need no font.

use crate::program::Likeness;

const BASE: &str = "M-30 44V37Q-30 32-24 32H24Q30 32 30 37V44Z";
const BAND: &str = "M-22 22H22V33H-22Z";

/// A tile that points up, and the strip at its foot that has its owner's colour.
pub const WEDGE: &str = "M0-48L31-36L41 46H-41L-31-36Z";
pub const WEDGE_FOOT: &str = "M-40 38H40L41 46H-41Z";

/// A turned piece with no likeness, whose body has room for a letter.
pub const TOKEN: Silhouette = Silhouette {
    parts: &[
        "M-6 -39a6 6 0 1 0 12 0a6 6 0 1 0-12 0Z",
        "M-17 23C-36 2-32-34 0-34C32-34 36 2 17 23Z",
        BAND,
        BASE,
    ],
    lines: "",
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Silhouette {
    /// Filled shapes, from the back to the front.
    pub parts: &'static [&'static str],
    /// Strokes that are drawn over them.
    pub lines: &'static str,
}

pub fn silhouette(likeness: Likeness) -> Silhouette {
    match likeness {
        Likeness::King => Silhouette {
            parts: &[
                "M-4-47H4V-41H10V-33H4V-12H-4V-33H-10V-41H-4Z",
                "M-19 23C-22 8-38 2-36-12C-34-27-12-28 0-14C12-28 34-27 36-12C38 2 22 8 19 23Z",
                BAND,
                BASE,
            ],
            lines: "M0-14V22",
        },
        Likeness::Queen => Silhouette {
            parts: &[
                "M-21 23L-36-22L-19-2L-18-33L-6-5L0-38L6-5L18-33L19-2L36-22L21 23Z",
                "M-41 -24a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M-23 -35a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M-5 -40a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M13 -35a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M31 -24a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                BAND,
                BASE,
            ],
            lines: "",
        },
        Likeness::Counsellor => Silhouette {
            parts: &[
                "M-21 33Q-10 16-11-2H11Q10 16 21 33Z",
                "M-5 -36a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M-15 0C-32-10-19-30 0-31C19-30 32-10 15 0Z",
                BASE,
            ],
            lines: "M-19-8Q2-10 12-27M-12-27Q-7-18 0-15",
        },
        Likeness::Rook => Silhouette {
            parts: &[
                "M-21 33L-16-14H16L21 33Z",
                "M-26-38H-15V-29H-6V-38H6V-29H15V-38H26V-20L17-12H-17L-26-20Z",
                BASE,
            ],
            lines: "",
        },
        Likeness::Chariot => Silhouette {
            parts: &[
                "M-17-34H-11V-16H-17Z",
                "M-38-32Q-14-56 10-32Z",
                "M18 6L44-10L48-4L21 14Z",
                "M-40-20H-8Q2-20 6-10Q10-2 24-2V16H-40Z",
                "M-32 21a23 23 0 1 0 46 0a23 23 0 1 0-46 0Z",
            ],
            lines: "M-9 1V41M-29 21H11M-23 7L5 35M5 7L-23 35",
        },
        Likeness::Boat => Silhouette {
            parts: &[
                "M-2-46H2V16H-2Z",
                "M7-42Q38-22 36 8H7Z",
                "M-7-32L-34 8H-7Z",
                "M-45 15H45Q38 39 22 42H-22Q-38 39-45 15Z",
            ],
            lines: "M-34 25H34",
        },
        Likeness::Bishop => Silhouette {
            parts: &[
                "M-20 33Q-9 23-9 12H9Q9 23 20 33Z",
                "M-5 -40a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
                "M-13 8C-30-6-16-24 0-35C16-24 30-6 13 8Z",
                "M-18 6H18V14H-18Z",
                BASE,
            ],
            lines: "M9-21L-2-6",
        },
        Likeness::Elephant => Silhouette {
            parts: &[
                "M-22-30C-12-34-4-30 0-26C16-32 43-28 44-2L42 42H27L25 20Q12 24 2 20L0 42H-16L-17 8Q-24 6-29 0C-33 10-33 22-26 29L-34 36C-47 25-45 4-43-10C-42-22-34-30-22-30Z",
                "M-28-3Q-38 7-49 4Q-40 15-24 4Z",
            ],
            lines: "M-18-22C2-29 6-3-8 3Q-16 3-18-6M-32-14h1",
        },
        Likeness::Knight => Silhouette {
            parts: &[
                "M-21 33C-21 16-4 10-3-4C-10-1-14 0-20 6Q-25 11-31 7Q-39 3-35-5L-20-28L-17-43L-8-34L-2-43L2-33C26-28 30 4 26 33Z",
                BASE,
            ],
            lines: "M-17-19h1M6-23Q20-9 18 24",
        },
        Likeness::Camel => Silhouette {
            parts: &[
                "M-47-27Q-45-36-34-37L-28-43L-24-34C-21-24-24-10-16-9C-8-10-4-31 9-31C22-31 24-14 34-10Q44-5 41 8L39 43H30L28 16L24 13Q12 18 1 14L-2 43H-11L-13 12C-31 9-36-6-36-22L-44-20Z",
            ],
            lines: "M-33-30h1",
        },
        Likeness::Pawn => Silhouette {
            parts: &[
                "M-18 34Q-7 20-7 3H7Q7 20 18 34Z",
                "M-13 -16a13 13 0 1 0 26 0a13 13 0 1 0-26 0Z",
                "M-14 5Q-14-4-7-4H7Q14-4 14 5Z",
                "M-24 44V38Q-24 33-18 33H18Q24 33 24 38V44Z",
            ],
            lines: "",
        },
        Likeness::Crowned => Silhouette {
            parts: &["M-40 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0Z"],
            lines: "M-20 15L-25-13L-11-1L0-21L11-1L25-13L20 15ZM-19 22H19",
        },
        Likeness::Tiger => Silhouette {
            parts: &[
                "M-39 -27a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z",
                "M15 -27a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z",
                "M0-34C22-34 36-22 38-4L45 6L38 10L41 20L31 21C24 34 12 40 0 40C-12 40-24 34-31 21L-41 20L-38 10L-45 6L-38-4C-36-22-22-34 0-34Z",
            ],
            lines: "M-9-26H9M-12-18H12M0-31V-12M-36 0L-27 3M-34 12H-25M36 0L27 3M34 12H25M-21-7L-12-3M21-7L12-3M-5 11H5L0 17ZM0 17V23M-12 24Q-5 30 0 23Q5 30 12 24",
        },
    }
}
