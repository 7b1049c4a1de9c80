/** A small schema with a table of each shape that the rules tell apart. */
export const TABLES = `
CREATE TABLE books (
  id INT NOT NULL PRIMARY KEY,
  author_id INT NOT NULL,
  title VARCHAR(100) NOT NULL,
  pages INT,
  price DECIMAL(8, 2),
  format ENUM('paper', 'audio') NOT NULL,
  listed TINYINT NOT NULL,
  shelf VARCHAR(10),
  bin INT,
  KEY place (shelf, bin)
);
CREATE TABLE authors (id INT NOT NULL PRIMARY KEY, name VARCHAR(80) NOT NULL, born DATE);
CREATE TABLE loans (id INT NOT NULL, year INT NOT NULL, book_id INT, PRIMARY KEY (id, year))
  PARTITION BY RANGE (year) (PARTITION p2024 VALUES LESS THAN (2025), PARTITION p2025 VALUES LESS THAN (2026));
CREATE TABLE stock (id INT NOT NULL, region INT NOT NULL, PRIMARY KEY (id, region))
  PARTITION BY LIST (region) (PARTITION north VALUES IN (1, 2), PARTITION south VALUES IN (3));
CREATE TABLE notes (id INT NOT NULL PRIMARY KEY, body TEXT, size INT, twice INT AS (size * 2));
`;

export const VIEWS = `
CREATE SEARCH VIEW books_v1 AS
  SELECT b.id, b.title, b.pages, b.price, b.format, a.name AS author
  FROM books b JOIN authors a ON a.id = b.author_id WHERE b.listed = 1;
CREATE SEARCH VIEW loans_v1 AS SELECT * FROM loans;
CREATE SEARCH VIEW stock_v1 AS SELECT id, region FROM stock;
`;

export const task = (keys = "", sourceKeys = "") => `name: copy
task-mode: all
target-database: { host: tidb.example.com, port: 4000, user: dm, password: hunter2 }
mysql-instances:
  - source-id: primary
${sourceKeys.replace(/^(?=.)/gm, "    ")}
${keys}
`;

export const withTask = (text = task(), config = "") => ({
  history: TABLES,
  config: `tidb-dm:\n  tasks: [task.yaml]\n${config}`,
  files: { "task.yaml": text },
});

export const WITH_VIEWS = { history: TABLES + VIEWS, config: "polardb-search:\n  views: []\n" };
