-- A record as format 2 stores it. Every later release must open it whole.
BEGIN TRANSACTION;
CREATE TABLE attempts (
            exercise TEXT NOT NULL,
            status TEXT NOT NULL,
            mistakes TEXT NOT NULL,
            at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
        );
INSERT INTO "attempts" VALUES('odds-ratio','failed','["risk-ratio"]','2027-01-02 06:18:44');
INSERT INTO "attempts" VALUES('odds-ratio','passed','[]','2027-01-02 06:18:44');
CREATE TABLE challenges (
            lab TEXT NOT NULL,
            challenge TEXT NOT NULL,
            PRIMARY KEY (lab, challenge)
        );
INSERT INTO "challenges" VALUES('roc-lab','catch-90');
CREATE TABLE progress (
            item TEXT PRIMARY KEY,
            step TEXT,
            hints INTEGER NOT NULL DEFAULT 0,
            asked_for_solution INTEGER NOT NULL DEFAULT 0,
            done INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "progress" VALUES('odds-ratio',NULL,2,0,1);
INSERT INTO "progress" VALUES('roc','pairs',0,0,0);
CREATE TABLE responses (
            lesson TEXT NOT NULL,
            step TEXT NOT NULL,
            option INTEGER NOT NULL,
            correct INTEGER NOT NULL,
            typed TEXT,
            at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
        );
INSERT INTO "responses" VALUES('roc','lower',0,0,NULL,'2027-01-02 06:18:44');
INSERT INTO "responses" VALUES('roc','lower',1,1,NULL,'2027-01-02 06:18:44');
CREATE TABLE reviews (
            card TEXT NOT NULL,
            seed INTEGER NOT NULL,
            mode TEXT NOT NULL,
            correct INTEGER NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "reviews" VALUES('auc',1804289383,'placement',1,'2027-02-01 00:00:00');
INSERT INTO "reviews" VALUES('auc',846930886,'review',1,'2027-02-03 00:00:00');
INSERT INTO "reviews" VALUES('auc',1681692777,'review',1,'2027-02-14 00:00:00');
INSERT INTO "reviews" VALUES('precision',1714636915,'practice',0,'2027-02-20 00:00:00');
INSERT INTO "reviews" VALUES('roc/lower',424238335,'review',1,'2027-02-28 00:00:00');
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('language','es');
INSERT INTO "settings" VALUES('place','roc');
INSERT INTO "settings" VALUES('last_item','roc');
COMMIT;
PRAGMA user_version = 2;
