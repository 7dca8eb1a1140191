#!/bin/sh
# Runs the manual's recipe for GNU parallel, cuts it off and resumes it.
set -eu

cargo build --package=laststone-cli --target-dir=target
PATH=$PWD/target/debug:$PATH
# shellcheck disable=SC2016 # The backquotes are Markdown.
recipe=$(sed -n '/^```sh$/,$ { /^```$/q; /^```/!p; }' docs/long-runs.md)
echo "$recipe" | grep -q parallel
rm -rf target/recipe
mkdir target/recipe
cd target/recipe

# With no list of games the recipe fails, and merges no rows.
sh -c "$recipe" && exit 1
test ! -e periods.csv

printf 'My sets\n\ngame\n%s\n# and a code\nkayles\n' "$(seq -f 1,2,%g 3 99)" > games.txt
sh -c "$recipe"

# Puts the first parts back to what a kill leaves: no line in the log, and half a file.
for name in survey periods; do
  sed -i '/^1\t/d' $name.log
  truncate -s 99 $name-1.csv
  touch -d 2000-01-01 $name-2.csv
done
sh -c "$recipe"

# The merged rows are those of one run, and a finished part was left alone.
laststone survey --max-move 16 --format csv | cmp - survey.csv
laststone period - --format csv < games.txt | cmp - periods.csv
test "$(wc -l < periods.csv)" = 99
test survey-2.csv -ot games.txt
test periods-2.csv -ot games.txt
