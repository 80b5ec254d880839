//! The boxes of each kind of record's form. Each is named by its place in the record's JSON.

use std::sync::LazyLock;

use quinal_model::{EVIDENCE_TYPES, EvidenceField, Kind};

#[derive(Clone, Copy)]
pub enum Input {
    Line,
    Number,
    /// A list on one line, with `;` between its items.
    List,
    /// A text area with this many rows.
    Prose(u8),
    Code(u8),
    Choice(&'static [&'static str]),
    Image,
    /// A board's marked sites, with their signs.
    Marks,
}

pub struct Field {
    pub path: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    pub input: Input,
    pub is_wide: bool,
    /// The kind of record whose names the box offers.
    pub picker: Option<Kind>,
}

impl Field {
    const fn picking(self, kind: Kind) -> Self {
        Self {
            picker: Some(kind),
            ..self
        }
    }
}

pub struct Group {
    pub title: &'static str,
    /// If the fields repeat for each item of a list: the list's name, and the word for one item.
    pub repeated: Option<(&'static str, &'static str)>,
    pub fields: &'static [Field],
}

const fn half(path: &'static str, label: &'static str, hint: &'static str, input: Input) -> Field {
    Field {
        path,
        label,
        hint,
        input,
        is_wide: false,
        picker: None,
    }
}

const fn whole(path: &'static str, label: &'static str, hint: &'static str, input: Input) -> Field {
    Field {
        is_wide: true,
        ..half(path, label, hint, input)
    }
}

const fn once(title: &'static str, fields: &'static [Field]) -> Group {
    Group {
        title,
        repeated: None,
        fields,
    }
}

const fn each(
    title: &'static str,
    list: &'static str,
    item: &'static str,
    fields: &'static [Field],
) -> Group {
    Group {
        title,
        repeated: Some((list, item)),
        fields,
    }
}

const SEVERAL: &str = "with ; between";
const SOURCE: Field = whole(
    "text",
    "Entry",
    "one of the archive’s, a new one, or an id",
    Input::Prose(2),
)
.picking(Kind::Source);

static EVIDENCE: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let mut identity = vec![
        half(
            "game.name",
            "Game",
            "choose one, type its id, or leave it empty if it is unidentified",
            Input::Line,
        )
        .picking(Kind::Game),
        half("type", "Type", "", Input::Choice(&EVIDENCE_TYPES)),
    ];
    for field in EvidenceField::lines() {
        identity.push(half(field.name, field.title, "", Input::Line));
    }
    identity.push(half("ruleset.id", "DLP’s ruleset", "its id", Input::Line));
    let mut context = vec![half("confidence", "Confidence", "0 to 100", Input::Number)];
    for field in EvidenceField::tags_as_shown() {
        let path = format!("tags.{}", field.name).leak();
        context.push(half(path, field.title, SEVERAL, Input::List));
    }
    context.push(whole(
        "features",
        "What it shows about play",
        SEVERAL,
        Input::List,
    ));
    vec![
        once("Identification", identity.leak()),
        EVIDENCE_TEXT,
        BOARD,
        DATING,
        PLACE,
        CITATIONS,
        once("Context", context.leak()),
        TRANSLATIONS,
        ILLUSTRATIONS,
    ]
});

const EVIDENCE_TEXT: Group = once(
    "Description",
    &[
        whole("content", "Content", "", Input::Prose(8)),
        whole(
            "rules",
            "Rules",
            "as far as the evidence gives them",
            Input::Prose(3),
        ),
        whole("summary", "Summary", "", Input::Prose(3)),
    ],
);

const BOARD: Group = once(
    "Board",
    &[
        whole(
            "board.description",
            "Shape and size",
            "such as 3x10, at least 7x8 or spiral; read from the description until you change it",
            Input::Line,
        ),
        whole(
            "board.marks",
            "Marked sites",
            "such as 15; 26-29; 30: falcon",
            Input::Marks,
        ),
    ],
);

const DATING: Group = once(
    "Dating",
    &[
        whole(
            "date.text",
            "Date",
            "such as 1283, c. 1400 BC or 13th century; the years follow it",
            Input::Line,
        ),
        half(
            "date.earliest",
            "Earliest year",
            "if not clear from the date",
            Input::Number,
        ),
        half("date.latest", "Latest year", "-44 is 44 BCE", Input::Number),
    ],
);

const PLACE: Group = once(
    "Place",
    &[
        whole(
            "location",
            "Coordinates",
            "such as 34.66, 32.89",
            Input::Line,
        ),
        half("areas", "Areas", SEVERAL, Input::List).picking(Kind::Area),
    ],
);

const CITATIONS: Group = each(
    "Sources",
    "sources",
    "source",
    &[SOURCE, half("pages", "Pages", "such as 12–15", Input::Line)],
);

const TRANSLATIONS: Group = each(
    "Translations",
    "translations",
    "translation",
    &[
        half("original", "Original", "", Input::Prose(5)),
        half("text", "Translation", "", Input::Prose(5)),
        half(
            "language",
            "Language of the translation",
            "such as en",
            Input::Line,
        ),
        half("translator", "Translator", "", Input::Line),
        whole("credit", "Credit", "", Input::Line),
    ],
);

const ILLUSTRATIONS: Group = each(
    "Illustrations",
    "illustrations",
    "illustration",
    &[
        whole("image", "Image", "", Input::Image),
        whole("description", "Caption", "", Input::Prose(2)),
        half("folio", "Folio", "", Input::Line),
        half("credit", "Credit", "", Input::Line),
        half(
            "rights",
            "Rights",
            "words, or a licence’s address",
            Input::Line,
        ),
        half("link", "Link", "a IIIF or museum address", Input::Line),
    ],
);

const GAME: [Group; 4] = [
    once(
        "Identification",
        &[
            half("name", "Name", "", Input::Line),
            half("native_name", "Native name", "", Input::Line),
            whole("aliases", "Other names", SEVERAL, Input::List),
        ],
    ),
    once(
        "Classification",
        &[
            half("periods", "Periods", SEVERAL, Input::List),
            half("regions", "Regions", SEVERAL, Input::List),
            half("categories", "Categories", SEVERAL, Input::List),
            half("origin", "Origin", "", Input::Line),
        ],
    ),
    once(
        "Text",
        &[
            whole("description", "Description", "", Input::Prose(6)),
            whole("rules", "Rules", "", Input::Prose(6)),
            whole("summary", "Summary", "", Input::Prose(3)),
            whole("reference", "Reference", "", Input::Line),
        ],
    ),
    each("Sources", "sources", "source", &[SOURCE]),
];

const ONE_SOURCE: [Group; 1] = [once(
    "The source",
    &[
        whole(
            "text",
            "Entry",
            "author, year, title and imprint",
            Input::Prose(3),
        ),
        whole("url", "Address", "", Input::Line),
    ],
)];

const RECONSTRUCTION: [Group; 1] = [once(
    "The reconstruction",
    &[whole(
        "text",
        "Rule file",
        "It is checked before it is saved.",
        Input::Code(32),
    )],
)];

pub fn groups(kind: Kind) -> &'static [Group] {
    match kind {
        Kind::Evidence => &EVIDENCE,
        Kind::Game => &GAME,
        Kind::Source => &ONE_SOURCE,
        Kind::Reconstruction => &RECONSTRUCTION,
        Kind::Area | Kind::Ruleset => &[],
    }
}
