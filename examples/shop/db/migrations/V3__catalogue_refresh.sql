ALTER TABLE products RENAME COLUMN title TO name;

ALTER TABLE products MODIFY stock BIGINT NOT NULL DEFAULT 0;

CREATE TABLE price_log (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  product_id BIGINT NOT NULL,
  price DECIMAL(10, 2) NOT NULL
);

CREATE TRIGGER log_price AFTER INSERT ON orders FOR EACH ROW
  INSERT INTO price_log (product_id, price) SELECT id, price FROM products WHERE id = NEW.product_id;

ALTER TABLE orders ADD INDEX orders_placed (placed_at);
