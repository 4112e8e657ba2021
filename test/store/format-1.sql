-- A database in format 1. Every later version must open it: never change this file.
PRAGMA application_id = 1178947148;
PRAGMA user_version = 1;
CREATE TABLE settings (
  bot TEXT NOT NULL, space TEXT NOT NULL, channel TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (bot, space, channel, name)
) WITHOUT ROWID;
CREATE TABLE answers (
  id TEXT PRIMARY KEY, bot TEXT NOT NULL, space TEXT NOT NULL, request TEXT, source TEXT, reply TEXT,
  owners TEXT NOT NULL, content TEXT NOT NULL, created INTEGER NOT NULL
);
CREATE INDEX answers_by_space ON answers (space, bot);
CREATE INDEX answers_by_request ON answers (request, bot);
CREATE INDEX answers_by_source ON answers (source, bot);
CREATE INDEX answers_by_reply ON answers (reply, bot);
CREATE INDEX answers_by_age ON answers (created);
INSERT INTO settings VALUES ('telegram:7', '-1', '', 'hints', 'on'), ('telegram:7', '-1', '5', 'scanning', 'request');
INSERT INTO answers VALUES (
  '0123456789abcdef0123', 'telegram:7', '-1', '-1:11', '-1:10', '-1:12', '["101","102"]',
  '{"boards":[{"fen":"4k3/8/8/8/4P3/8/8/4K3 b - - 0 1","bottom":"black","bottomBasis":"coordinates","turnBasis":"last-move","overruled":null,"lastMove":{"from":"e2","to":"e4"},"uncertain":["e8"]}],"shown":0,"notes":[],"spoiler":true}',
  unixepoch() * 1000
);
