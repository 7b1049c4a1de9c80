CREATE SEARCH VIEW products_v1 AS SELECT id, sku, title, price, stock FROM products;
