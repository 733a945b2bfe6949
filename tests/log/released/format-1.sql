BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'edgecount','m001_first_schema','2027-01-01 08:20:26.644317+00:00');
CREATE TABLE counts (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    observation_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    frame INTEGER,
    hours REAL,
    raw_cells TEXT,
    cells TEXT,
    confidence REAL,
    PRIMARY KEY (embryo_id, observation_id)
) WITHOUT ROWID;
INSERT INTO "counts" VALUES(1,1,'counted',NULL,1,0.0,'1','1',0.9291);
INSERT INTO "counts" VALUES(1,2,'counted',NULL,2,0.25,'1','1',0.917);
INSERT INTO "counts" VALUES(1,3,'counted',NULL,3,0.5,'1','1',0.8541);
INSERT INTO "counts" VALUES(1,4,'counted',NULL,4,0.75,'1','1',0.7517);
INSERT INTO "counts" VALUES(1,5,'counted',NULL,5,1.0,'3','2',0.7773);
INSERT INTO "counts" VALUES(1,6,'counted',NULL,6,1.25,'2','2',0.8826);
INSERT INTO "counts" VALUES(1,7,'counted',NULL,7,1.5,'2','2',0.8698);
INSERT INTO "counts" VALUES(1,8,'counted',NULL,8,1.75,'3','2',0.7707);
INSERT INTO "counts" VALUES(1,9,'counted',NULL,9,2.0,'3','2',0.7122);
INSERT INTO "counts" VALUES(1,10,'unreadable','the file is empty',10,2.25,NULL,NULL,NULL);
CREATE TABLE divisions (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    cells INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    frame_low INTEGER NOT NULL,
    frame_high INTEGER NOT NULL,
    hours REAL,
    hours_low REAL,
    hours_high REAL,
    PRIMARY KEY (embryo_id, cells)
) WITHOUT ROWID
;
INSERT INTO "divisions" VALUES(1,2,5,1,7,1.0,0.0,1.5);
CREATE TABLE embryos (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    root TEXT NOT NULL, -- the watched folder
    folder TEXT NOT NULL, -- under the root
    interval_minutes REAL,
    frames INTEGER NOT NULL DEFAULT 0,
    latest_frame INTEGER,
    first_cells TEXT,
    cells TEXT,
    doubts TEXT NOT NULL DEFAULT '[]' -- JSON list
);
INSERT INTO "embryos" VALUES(1,'old','/frames','old',15.0,10,10,'1','2','[]');
CREATE TABLE models (
    label TEXT PRIMARY KEY,
    classes TEXT NOT NULL -- JSON list
);
INSERT INTO "models" VALUES('cleavage-1-4d95022c','["1", "2", "3", "4", "5+"]');
CREATE TABLE observations (
    id INTEGER PRIMARY KEY, -- in the order logged. The latest row for a file is the one in use.
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    file TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    digest TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    x REAL,
    y REAL,
    r REAL,
    scores BLOB, -- log-probabilities, little-endian float32
    sketch BLOB, -- a square of unsigned bytes, row by row
    model TEXT NOT NULL REFERENCES models (label),
    backend TEXT NOT NULL
);
INSERT INTO "observations" VALUES(1,1,'frame1.jpg',19762,1798790884933521875,'39ce6a5554e0c78a352765aae8fe789e','counted',NULL,107.8,100.3,50.1,X'404EDBBD3C322BC016B390C0E29BB2C0608D80C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(2,1,'frame2.jpg',19609,1798790884942370124,'dfdf8ef9f0e440ef42032cdb9554084e','counted',NULL,107.5,99.6,52.2,X'60BF87BD64036BC02AA397C07765A4C00A786EC0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(3,1,'frame3.jpg',19813,1798790884950864061,'c3e535ca65d4dd3a748ac214eefa6c68','counted',NULL,107.8,102.8,55.3,X'087AD0BEF86EA7BF9A8959C0CE2A97C0D8B474C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(4,1,'frame4.jpg',19702,1798790884959553553,'315aaca2e70d6d6665c36cd379a0a4ce','counted',NULL,108.7,102.9,51.6,X'403945BD5EC07EC0E94DA0C076A1B3C0A58980C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(5,1,'frame5.jpg',19840,1798790884973628761,'5956d2b6b1088a7befa598697941a312','counted',NULL,108.2,106.9,64.9,X'943599C0AC6A55BF7AD633BFD6C83BC090DF97C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(6,1,'frame6.jpg',19750,1798790884986872472,'9902179ae1f6647249fea803cd39c811','counted',NULL,107.3,103.3,53.7,X'8894C5C0001E0BBD872262C0A8D3D4C05CB0E3C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(7,1,'frame7.jpg',19726,1798790885000135760,'bd2f2d98f7fd5d924383f6af601dba4f','counted',NULL,108.2,105.0,53.2,X'58B0A8C0A0E08CBD488037C02F1BBCC0F666CCC0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(8,1,'frame8.jpg',19728,1798790885013381916,'48932292b368bb0a3e274799f922313d','counted',NULL,107.6,106.1,67.0,X'26DBB6C0F24BF2BF00579BBE090115C0806E92C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(9,1,'frame9.jpg',19739,1798790885026140117,'f01469963d72bfb71097e9e04fa77a26','counted',NULL,107.4,104.4,66.3,X'148AB4C0D2BE5EBF0A4522BF1C844CC0EA5FA3C0',NULL,'cleavage-1-4d95022c','cpu');
INSERT INTO "observations" VALUES(10,1,'frame10.jpg',0,1798790885026140117,'e3b0c44298fc1c149afbf4c8996fb924','unreadable','the file is empty',NULL,NULL,NULL,NULL,NULL,'cleavage-1-4d95022c','cpu');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX embryos_by_folder ON embryos (folder, root);
CREATE INDEX observations_by_file ON observations (embryo_id, file);
CREATE INDEX observations_by_digest ON observations (embryo_id, digest);
COMMIT;
