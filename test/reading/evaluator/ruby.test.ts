import { testSnippets } from "./snippets.js";

testSnippets("ruby", {
  exact: [
    ['drop(:a) unless connection.adapter_name == "Trilogy"', "a"],
    ['%w[a b].map { |x| "#{x}_id" }.each { |name| drop(name) }', "a_id b_id"],
    ['drop(0 ? "a" : "b"); drop("" && "c"); drop(nil || "d")', "a c d"],
    ['l = ["a"]; k = l; k << "b"; drop(l.join("_"))', "a_b"],
    ['name = "a".dup; name << "b" << "c"; drop(name)', "abc"],
    ['{ a: :x }.merge(b: :y).each { |key, value| drop("#{key}#{value}") }', "ax by"],
    ['%w[a b c].each { |x| next if x == "a"; drop(x); break }', "b"],
    ['f = -> { return "a" }; drop(f.call)', "a"],
    ['drop("c#{010}")', "c8"],
    ['return if ENV["SKIP"]; drop(:a)', "a"],
    ["begin; Book.check; rescue; drop(:a); end", "a"],
    ["Book.connection.send(:remove_column, :books, :a)", "a"],
    ['options = { default: 2.0 }; drop(options[:default] > 1 ? "a" : "b")', "a"],
    [
      "all = []; begin; Book.check; all << -> { drop(:a) }; rescue; all << -> { drop(:b) }; end; all.each(&:call)",
      "a b",
    ],
    ['name = "a"; 1.times { for name in ["b"] do end }; drop(name)', "b"],
    ["%w[a b].each { |x| Book.transaction { break }; drop(x) }", "a b"],
  ],
  unknown: [
    'drop(%w[a b].each { |x| break [x + "c"] }.first)',
    'drop(ENV.fetch("NAME", "a"))',
    'l = ["a"]; Helper.fill(l); drop(l[0])',
    'drop("c#{2 * 1.0}")',
    'drop({ "a" => "x" }[:a] || "y")',
    'drop({ "a" => "x" }.fetch(:a, "y"))',
    'name = "a"; other = name; other << "b"; drop(name)',
    'l = ["a"]; l.each { |x| x.upcase! }; drop(l[0])',
  ],
  unread: [
    ["Helper.run(connection)", "hands"],
    ["frobnicate :books", "`frobnicate` is not a call"],
    ["drop_table :books if [].any?", "did not follow the way to `drop_table`"],
    ['Helper.queue("DROP TABLE books")', "holds DDL"],
    ["Lhm.change_table(:books) { |t| t.remove_column :a }", "named like DDL"],
    ['Kernel.system("migrate")', "runs another program"],
    ["`migrate`", "runs another program"],
  ],
  data: [
    "Book.find_each { |book| book.update!(title: book.title.truncate(20)) }",
    'ids = []; Book.all.each { |book| ids << book.id }; execute "DELETE FROM books WHERE id IN (#{ids.join(",")})"',
    'say_with_time("filling") { Book.where(a: nil).update_all(a: 1) }',
  ],
});
