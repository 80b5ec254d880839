//! The tables of `migrations/`, which explains them.

diesel::table! {
    archive (identity) {
        identity -> Text,
        change -> BigInt,
    }
}

diesel::table! {
    origins (id) {
        id -> Integer,
        kind -> Text,
        digest -> Text,
        forced -> Bool,
        label -> Text,
        dated -> Nullable<Text>,
        note -> Nullable<Text>,
        sequence -> Integer,
        since -> BigInt,
    }
}

diesel::table! {
    claims (subject, origin_id) {
        subject -> Text,
        origin_id -> Integer,
        record_id -> Text,
        kind -> Text,
        by_name -> Bool,
        body -> Text,
        amendment -> Nullable<Text>,
        since -> BigInt,
    }
}

diesel::table! {
    records (id) {
        id -> Text,
        kind -> Text,
        name -> Nullable<Text>,
        revision -> Integer,
        retired -> Bool,
        successor -> Nullable<Text>,
        earliest -> Nullable<Integer>,
        latest -> Nullable<Integer>,
        field_origins -> Text,
        change -> BigInt,
        since -> BigInt,
    }
}

diesel::table! {
    revisions (record_id, number) {
        record_id -> Text,
        number -> Integer,
        body -> Nullable<Text>,
        origin_id -> Integer,
        made -> Text,
        since -> BigInt,
    }
}

diesel::table! {
    links (record_id, target_id) {
        record_id -> Text,
        kind -> Text,
        target_id -> Text,
        since -> BigInt,
    }
}

diesel::table! {
    outlines (digest) {
        digest -> Text,
        coordinates -> Text,
    }
}

diesel::table! {
    images (digest) {
        digest -> Text,
        media_type -> Text,
        width -> Integer,
        height -> Integer,
        since -> BigInt,
    }
}

diesel::table! {
    tokens (digest) {
        digest -> Text,
        name -> Text,
        created -> Text,
        revoked -> Nullable<Text>,
    }
}

diesel::table! {
    sessions (digest) {
        digest -> Text,
        token -> Text,
        expires -> BigInt,
    }
}

diesel::table! {
    places (id, change) {
        id -> BigInt,
        change -> BigInt,
        title -> Text,
        lat -> Nullable<Double>,
        lon -> Nullable<Double>,
        precise -> Bool,
    }
}

diesel::table! {
    place_names (key, place_id) {
        key -> Text,
        place_id -> BigInt,
        name -> Text,
        change -> BigInt,
    }
}

diesel::table! {
    periods (id, revision) {
        id -> Text,
        revision -> Integer,
        body -> Nullable<Text>,
        curator -> Nullable<Text>,
        note -> Nullable<Text>,
        made -> Text,
        change -> BigInt,
    }
}

diesel::table! {
    editions (number) {
        number -> Integer,
        name -> Text,
        made -> Text,
        change -> BigInt,
        thesaurus -> Text,
        reasons -> Text,
    }
}

diesel::joinable!(sessions -> tokens (token));
diesel::allow_tables_to_appear_in_same_query!(sessions, tokens);
diesel::joinable!(claims -> origins (origin_id));
diesel::joinable!(revisions -> origins (origin_id));
diesel::allow_tables_to_appear_in_same_query!(origins, claims, records, revisions, links, editions);
diesel::allow_tables_to_appear_in_same_query!(images, editions);
