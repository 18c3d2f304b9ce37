# Prints one file of lib/ so that it can share a translation unit with the rest. Each name that it declares at file scope,
# other than the library's own ps_ and psi_, gets the file's path as a prefix: `step` in lib/drivers/astar.c becomes
# `drivers_astar_step`. Its macros end with it.

# The headers and the feature macros are at the top already.
/^#include ("|<puzzlesearch[.\/])|^#define _[A-Z]/ { next }
/^#define / { macro = $2; sub(/\(.*/, "", macro); undefines = undefines "#undef " macro "\n" }
{ split_line($0 "\n") }

END {
    prefix = FILENAME
    gsub(/^lib\/|\.c$/, "", prefix)
    gsub(/[^A-Za-z0-9]/, "_", prefix)
    find_names()
    printf "\n/* ---- %s ---- */\n\n", FILENAME
    for (i = 1; i <= count; i++)
        printf "%s%s%s", before[i], (token[i] in own && !(i in kept) ? prefix "_" : ""), token[i]
    printf "%s%s", skipped, undefines
}

# Adds to token[]. Spaces, comments and all directives but #define go into before[] the next one.
function split_line(line,    is_token, size) {
    if (!continued) directive = !in_comment && line ~ /^#/ ? (line ~ /^#define/ ? "define" : "other") : ""
    continued = line ~ /\\\n$/
    for (; line != ""; line = substr(line, size + 1)) {
        is_token = 0
        if (in_comment) size = (in_comment = !index(line, "*/")) ? length(line) : index(line, "*/") + 1
        else if (line ~ /^\/\*/) { in_comment = 1; size = 2 }
        else if (line ~ /^\/\//) size = length(line)
        else if (match(line, /^[ \t\n\\]+/)) size = RLENGTH
        else {
            size = match(line, /^([A-Za-z0-9_]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|->)/) ? RLENGTH : 1
            is_token = directive != "other"
        }
        if (!is_token) { skipped = skipped substr(line, 1, size); continue }
        token[++count] = substr(line, 1, size)
        before[count] = skipped
        in_macro[count] = directive
        skipped = ""
    }
}

# Fills own[] with the file's names, and kept[] with the places where such a word means something else: a member, or a
# parameter, whose name may be quoted in a message. within[] is the stack of open brackets, a brace by what it opens.
function find_names(    i, word, last, following, depth, within, in_function, in_value, is_parameter, ends_name) {
    for (i = 1; i <= count; i++) {
        word = token[i]; last = token[i - 1]; following = token[i + 1]
        if (last == "." || last == "->" || (last == "," && following == ")" && is_offsetof(i))) kept[i]
        if (in_macro[i]) continue

        if (word == "{") {
            within[++depth] = last == "enum" || token[i - 2] == "enum" ? "enum" : "{"
            if (last ~ /^(struct|union)$/ || token[i - 2] ~ /^(struct|union)$/) within[depth] = "struct"
            if (depth == 1 && last == ")" && !in_value) in_function = 1
        } else if (word == "(" || word == "[") within[++depth] = word
        else if (word == "}" || word == ")" || word == "]") depth--

        if (!depth && word ~ /^[=,;]$/) in_value = word == "="
        if (!depth && (word == ";" || (word == "}" && in_function))) { in_function = 0; split("", is_parameter) }
        if (word !~ /^[A-Za-z]/ || word ~ /^(psi?_|PSI?_|(struct|union|enum)$)/) continue

        ends_name = following ~ /^[[;,:]$/
        if (word in is_parameter || (within[depth] == "struct" && ends_name)) kept[i]
        else if (is_pointer_name(i) && within[depth - 1] == "struct") kept[i]
        else if (in_function || in_value) continue
        else if (!depth && following ~ /^[[({=;,]$/ && !(following == "(" && token[i + 2] == "*")) own[word]
        else if (depth == 1 && is_pointer_name(i)) own[word]
        else if (within[depth] == "enum" && last ~ /^[{,]$/) own[word]
        else if (depth == 1 && within[1] == "(" && following ~ /^[[,)]$/ && last !~ /^([(,]|const|struct)$/) {
            is_parameter[word]
            kept[i]
        }
    }
}

function is_pointer_name(i) { return token[i - 2] token[i - 1] token[i + 1] == "(*)" }
function is_offsetof(i) { return token[i - 4] == "offsetof" || token[i - 5] == "offsetof" }
