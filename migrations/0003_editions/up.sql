-- A named moment of the archive, numbered from 1 without gaps. `change` is `archive.change` at that
-- moment. `thesaurus` and `reasons` are the parts of the corpus that are no records, as JSON.
CREATE TABLE editions (
    number    INTEGER NOT NULL PRIMARY KEY,
    name      TEXT NOT NULL UNIQUE COLLATE NOCASE,
    made      TEXT NOT NULL,
    change    INTEGER NOT NULL,
    thesaurus TEXT NOT NULL,
    reasons   TEXT NOT NULL
) STRICT;

-- `since` is how many editions there were when a row was written. It belongs to the later ones.
ALTER TABLE records ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE claims ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE origins ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE revisions ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE images ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
CREATE INDEX revisions_by_edition ON revisions (since) WHERE since > 0;

-- Rows that belong to an edition, and have since been changed or deleted. `until` is the last
-- edition that has them.
CREATE TABLE past_records AS SELECT 0 AS until, * FROM records WHERE false;
CREATE INDEX past_records_by_id ON past_records (id);
CREATE TRIGGER keep_changed_record BEFORE UPDATE ON records WHEN OLD.since < NEW.since BEGIN
    INSERT INTO past_records SELECT NEW.since, * FROM records WHERE id = OLD.id;
END;

CREATE TABLE past_links AS SELECT 0 AS until, * FROM links WHERE false;
CREATE INDEX past_links_by_target ON past_links (target_id, kind);
CREATE TRIGGER keep_deleted_link BEFORE DELETE ON links
WHEN OLD.since < (SELECT count(*) FROM editions) BEGIN
    INSERT INTO past_links SELECT (SELECT count(*) FROM editions), * FROM links
    WHERE record_id = OLD.record_id AND target_id = OLD.target_id;
END;

CREATE TABLE past_claims AS SELECT 0 AS until, * FROM claims WHERE false;
CREATE INDEX past_claims_by_record ON past_claims (record_id);
CREATE TRIGGER keep_changed_claim BEFORE UPDATE ON claims WHEN OLD.since < NEW.since BEGIN
    INSERT INTO past_claims SELECT NEW.since, * FROM claims
    WHERE subject = OLD.subject AND origin_id = OLD.origin_id;
END;
CREATE TRIGGER keep_deleted_claim BEFORE DELETE ON claims
WHEN OLD.since < (SELECT count(*) FROM editions) BEGIN
    INSERT INTO past_claims SELECT (SELECT count(*) FROM editions), * FROM claims
    WHERE subject = OLD.subject AND origin_id = OLD.origin_id;
END;

CREATE TABLE past_origins AS SELECT 0 AS until, * FROM origins WHERE false;
CREATE INDEX past_origins_by_id ON past_origins (id);
CREATE TRIGGER keep_changed_origin BEFORE UPDATE ON origins WHEN OLD.since < NEW.since BEGIN
    INSERT INTO past_origins SELECT NEW.since, * FROM origins WHERE id = OLD.id;
END;

PRAGMA user_version = 3;
