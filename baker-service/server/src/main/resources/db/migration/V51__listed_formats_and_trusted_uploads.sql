-- A listing names every format that is published, so that a client can ask for a range of them.
DROP TABLE listings;
CREATE TABLE listings (
    mod_id     VARCHAR(64) NOT NULL,
    platform   VARCHAR(16) NOT NULL, -- Each that has a published pack, and 'ANY'.
    type       VARCHAR(16) NOT NULL,
    formats    INT NOT NULL, -- Bit n is set if a pack of format n is published.
    created_at TIMESTAMP WITH TIME ZONE NOT NULL,
    PRIMARY KEY (mod_id, platform)
);
INSERT INTO listings SELECT m.id, p.platform, m.type, SUM(DISTINCT CAST(POWER(2, p.format) AS INT)), m.created_at
    FROM mods m JOIN packs p ON p.mod_id = m.id WHERE p.status = 'PUBLISHED' GROUP BY m.id, p.platform, m.type, m.created_at;
INSERT INTO listings SELECT mod_id, 'ANY', type, BIT_OR(formats), created_at FROM listings GROUP BY mod_id, type, created_at;
CREATE INDEX listings_by_age ON listings (platform, created_at DESC, mod_id);
CREATE INDEX listings_by_type ON listings (type, platform, created_at DESC, mod_id);

ALTER TABLE listings_counts RENAME COLUMN format TO formats;
DELETE FROM listings_counts;
INSERT INTO listings_counts SELECT platform, type, formats, COUNT(*) FROM listings GROUP BY platform, type, formats;

-- Only what an admin uploaded is baked without a sandbox.
ALTER TABLE versions ADD COLUMN by_admin BOOLEAN DEFAULT FALSE NOT NULL;
UPDATE versions SET by_admin = TRUE WHERE uploader_id IN (SELECT id FROM accounts WHERE role = 'ADMIN');

ANALYZE;
