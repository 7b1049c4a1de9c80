import { forms, inline } from "./grammar.js";

const HELPERS = `class Step < ActiveRecord::Migration[7.1]
class Box
  attr_accessor :v, :items
  def initialize(v); @v = v; @items = []; end
  def put(v); @v = v; self; end
  def add(v); @items << v; end
end
class Crate < Box
  def put(v); super(v + "x"); end
end
def same(v); v; end
def grow(list, v: "d"); list << v; end
def choose(test, yes, no); return yes if test; no; end
def refuse(test); raise "no" if test; end
def twice; yield; yield; end
def hit(name); remove_column :books, "c_#{name}"; end`;

const BODY = `s, n, b, l, k, m, q, o, later = "a", 1, false, ["a", "b"], [], { "a" => "b" }, {}, Box.new("a"), []
<body>
later.dup.each { |work| work.call }`;

const grammar = {
  file: [
    `${HELPERS}\ndef up\nhit("first")\n${BODY}\nend\nend\n`,
    `${HELPERS}\ndef steps(unused)\n${BODY}\nend\ndef change\nsteps(1)\nend\nend\n`,
  ],
  s: inline(`s  s  s  "a"  "b"  ""  "0"  "B a"  o.v  "1"`),
  n: inline("n  n  0  1  2  (-1)"),
  b: inline(`b  b  true  false  ENV["ON"]  ENV["OFF"]  ENV["ON"]`),
  l: inline(`l  l  k  o.items  []  %w[b a b]`),
  m: inline(`m  m  q  ({})  ({ "b" => "a", "a" => "" })`),
  list: inline("l  l  k  o.items"),
  map: inline("m  m  q"),
  A: inline(`<S>  <S>  <N>  <B>  <L>  <M>  nil  :a  <M>["a"]  <M>[:a]  <L>[<N>]`),
  S: inline(`
    (<S> + <S>)  "#{<A>}"  <A>.to_s  (<B> ? <S> : <S>)  (<M>[<S>] || <S>)  (<S> && <S>)  <M>.fetch(<S>, <S>)  <S>.upcase
    <S>.strip  <S>.sub(<S>, <S>)  <S>.gsub("a", <S>)  (<S> * 2)  <L>.join(<S>)  [<A>, <A>].join  (<L>.first || "z")
    (<L>.last || "z")  (<L>.find { |x| x != <S> } || "z")  <L>.dup.inject(<S>) { |all, x| all + x }  same(<S>)
    format("%s_%s", <A>, <N>)  ENV.fetch("ON", <S>)  (ENV["OFF"] || <S>)  choose(<B>, <S>, <S>)  <S>.dup
    Crate.new(<S>).put(<S>).v  (<map>.delete("a") || "z")  (<list>.pop || "z")  (<M>["a"]&.upcase || "z")`),
  N: inline(`
    (<N> + <N>)  (<N> - <N>)  (<N> * <N>)  (<N> / 2)  (<N> % 2)  <L>.size  <S>.length  <M>.size  <L>.count(<S>)
    (<N> * 1.0)`),
  B: inline(`
    (!<A>)  (<A> == <A>)  (<S> != <S>)  <A>.nil?  (<N> < <N>)  (<B> && <B>)  (<B> || <B>)  (<B> and not <B>)
    <L>.include?(<S>)  <S>.include?(<S>)  <S>.start_with?(<S>)  <L>.any? { |x| x == <S> }  <L>.all? { |x| x == <S> }
    <L>.none? { |x| x == <S> }  <L>.any?  <L>.empty?  <S>.empty?  <M>.key?(<A>)  <M>[<S>]  (<S> =~ /a/)  (<L> == <L>)
    (0..1).include?(<N>)  <A>.is_a?(String)`),
  L: inline(`
    [<S>, <S>]  [*<L>, <S>]  (<L> + <L>)  (<L> - <L>)  (<L> | <L>)  <L>.map { |x| x + <S> }  <L>.map(&:upcase)
    <L>.select { |x| x != <S> }  <L>.reject { <B> }  <L>.flat_map { |x| [x, <S>] }  <L>.reverse  <L>.sort  <L>.uniq
    <L>.dup  [<L>, [<L>]].flatten  [<M>["a"], <S>].compact  <S>.split  <S>.split("a")  <M>.keys  <M>.values
    (<B> ? <L> : <L>)  same(<L>)  choose(<B>, <L>, <L>)  Array(<S>)  <L>.drop(1)  <M>.map { |x, y| x + y }
    <L>.map { |x| next "z" if <B>; x }  <L>.each { |x| break [x] if <B> }`),
  M: inline(`
    ({ <S> => <S> })  ({ **<M>, "a" => <S> })  <M>.merge(<M>)  <M>.dup  (<B> ? <M> : <M>)  same(<M>)
    <L>.to_h { |x| [x, <S>] }  Hash.new("d")`),
  change: inline(`
    s = <S>  s += <S>  s = s.dup; s << <S>  s << "y"  s.upcase!  n = <N>  n += <N>  b = <B>  b = !b  b ||= <B>  k = l
    <list> = <L>  <map> = <M>  q = m  <list> += <L>  <list> << <S>  <L> << <S>  <list>.push(<S>, <S>)  <list>.clear
    <list>.concat(<L>)  <list>.unshift(<S>)  <list>.shift  <list>.delete(<S>)  <list>[0] = <S>  <list>.reverse!
    <list>.map! { |x| x + "m" }  grow(<L>)  grow(<list>, v: <S>)  <map>[<S>] = <S>  <M>["a"] = <S>  <map>["b"] ||= <S>
    <M>.merge!(<M>)  <map>.delete("a")  o.v = <S>  o.v += <S>  o.put(<S>)  o.add(<S>)  o = Crate.new(<S>)
    s, *k = <L> + ["z"]  *k, s = ["z"] + <L>  l, k = k, l  o.send(:put, <S>)  o.tap { |x| x.v = <S> }
    o.instance_variable_set(:@v, <S>)  <list>.each { |x| x << "e" }`),
  compound: forms(`
if <B> then <do> end
if <B> then <do> else <do> end
unless <B> then <do> end
if ENV["ON"] then <do> end
if ENV["OFF"] then <do> else <do> end
<L>.dup.each do |x| s = x; <loop> end
<M>.dup.each do |x, y| s = x + y; <loop> end
<L>.dup.each_with_index do |x, i| n = i; <loop> end
<L>.dup.each do |s| <loop> end
2.times do |i| n = i; <loop> end
for n in 0..1 do <loop> end
(0...2).each { |i| later << -> { hit(i) } }
for i<id> in 0..1 do later << -> { hit(i<id>) } end
i<id> = 0; while (i<id> += 1) < 3 && <B> do <loop> end
i<id> = 0; loop do break if (i<id> += 1) > 2; <loop> end
l.each { |x| l << x + "y" if l.size < 4; hit(x) }
twice do <loop> end
case <S> when "a", "" then <do> when /b/ then <do> else <do> end
case <N> when 0..1 then <do> else <do> end
begin; <do>; refuse(<B>); <do>; rescue; <do> end
begin; Integer(<S>); <do>; rescue; <do> else <do> end
begin; <do>; ensure; <do> end
f<id> = -> { <fn> }; <do>; f<id>.call
f<id> = proc { <fn> }; f<id>.()
->(s, l) { <fn> }.call(<S>, <L>)
later << lambda { <fn> }
later.unshift(-> { <fn> })
(<B> ? later : []) << -> { <fn> }
catch(:done) do throw :done if <B>; <fn> end`),
  exit: inline(`return if <B>  return if ENV["OFF"]  refuse(<B>)  return unless <B>`),
  loopExit: inline(`break if <B>  next if <B>  return if <B>  next if ENV["OFF"]  break if ENV["ON"]`),
  probe: inline(`
    hit(s)  hit(<S>)  hit(<N>)  hit(<id>) if <B>  hit(<id>) unless <B>  <A> ? hit(<id>) : hit("no")  hit(o.v)
    <L>.each { |x| hit(x) }  (l + k).each { |x| hit(x) }  <M>.each_key { |x| hit(x) }  hit(<map>["a"])
    hit(<id>) if s != "a"  hit(<id>) if <list>.size != 2  hit(<id>) if <map>["a"] != "b"`),
};

const STAND_IN = `
require "json"
module ActiveRecord
  class Migration
    def self.[](version) = self
    def remove_column(table, column) = $calls << "#{table}.#{column}"
  end
end
results = JSON.parse($stdin.read).map do |file|
  $calls = []
  step = Module.new.tap { |own| own.module_eval(file) }::Step.new
  (step.respond_to?(:change) ? step.change : step.up) rescue nil
  $calls
end
puts JSON.generate(results)`;

export const ruby = {
  name: "Ruby",
  path: "db/migrate/20240101000000_step.rb",
  grammar,
  command: ["ruby", "-W0", "-e", STAND_IN],
};
