#!/bin/sh
# Every block of C, C++ or Python in the manual is whole lines of an example or a test, indentation aside, and every
# relative link leads to a file, and to a heading if it names one. tests/examples.sh runs every example.
set -eu

pages=$(find . docs -maxdepth 1 -name '*.md' | sort)
sources=$(find examples tests -name '*.[ch]' -o -name '*.cpp' -o -name '*.py')

# shellcheck disable=SC2086 # no name has a space
awk '
function complain(where, what) { print where ": " what; failed = 1 }

function note_links(text,    folder, target) {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    gsub(/`[^`]*`/, "", text)
    while (match(text, /\]\([^) ]+|(src|href)="[^"]+|^\[[^]]+\]: [^ ]+/)) {
        target = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        sub(/^(\]\(|[a-z]+="|.*\]: )/, "", target)
        if (target !~ /^[a-z]+:/) links[target ~ /^#/ ? FILENAME target : folder target] = FILENAME ":" FNR
    }
}

function base_name(path) { sub(/.*\//, "", path); return path }

{ line = $0; sub(/^[ \t]+/, "", line) }

FILENAME !~ /\.md$/ { code = code (FNR == 1 ? "\n\f\n" : "\n") line; next }

line ~ /^```/ && !opened { opened = FNR; language = tolower(substr(line, 4)); block = "\n"; next }
line ~ /^```/ {
    if (language ~ /^(c|h|cpp|c\+\+|py|python)$/ && ++blocks && !index(code "\n", block))
        complain(FILENAME ":" opened, "this block is not an excerpt of an example or a test")
    opened = 0
    next
}
opened { block = block line "\n"; next }

{ note_links(line) }

sub(/^#+ /, "", line) {
    gsub(/[^A-Za-z0-9_ -]/, "", line)
    gsub(/ /, "-", line)
    headings[base_name(FILENAME) "#" tolower(line)]
}

END {
    for (link in links) {
        split(link, part, "#")
        if (system("test -e \047" part[1] "\047") || (part[2] && !(base_name(link) in headings)))
            complain(links[link], "nothing is at " link)
    }
    if (opened) complain("the manual", "a block is never closed")
    if (!failed) print "docs: " blocks + 0 " blocks of code match their sources, and every link resolves"
    exit failed
}' $sources $pages
