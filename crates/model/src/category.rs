//! DLP's categories of games, which form a tree.

use crate::text;

/// Each category that has others under it, with those. A parent comes after its children.
const TREE: [(&str, &[&str]); 6] = [
    ("Leaping", &["Alquerque", "Draughts"]),
    ("Race", &["Escape", "Fill", "Reach"]),
    ("Sow", &["Two rows", "Three rows", "Four rows"]),
    (
        "Space",
        &[
            "Blocking",
            "Connection",
            "Group",
            "Line",
            "Pattern",
            "Territory",
        ],
    ),
    (
        "War",
        &["Chaturanga", "Chess", "Leaping", "Shogi", "Tafl", "Xiangqi"],
    ),
    ("Board", &["Hunt", "Race", "Sow", "Space", "War"]),
];

/// The categories of board games.
pub fn categories() -> impl Iterator<Item = &'static str> {
    let children = TREE.iter().flat_map(|(_, children)| children.iter());
    children.copied().chain(["Board"])
}

/// DLP's name for a category, which may be typed in any case or as historians call it.
pub fn category_called(name: &str) -> Option<&'static str> {
    match text::name_key(name).as_str() {
        "mancala" | "sowing" => Some("Sow"),
        key => categories().find(|known| known.eq_ignore_ascii_case(key)),
    }
}

/// A game's categories, with all that they lie under.
pub fn with_parent_categories(categories: &[String]) -> Vec<String> {
    let mut all = Vec::new();
    for own in categories {
        text::push_new(&mut all, category_called(own).unwrap_or(own));
    }
    for (parent, children) in TREE {
        if children.iter().any(|child| all.contains(child)) {
            text::push_new(&mut all, parent);
        }
    }
    all.into_iter().map(str::to_owned).collect()
}
