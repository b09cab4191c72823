# Turns the annotations of `cudalint --format github` into a Markdown table, for the job's summary.
BEGIN {
    ROOM = 1000000 # GitHub drops a summary of over 1 MiB
    blob = ENVIRON["GITHUB_SERVER_URL"] "/" ENVIRON["GITHUB_REPOSITORY"] "/blob/" ENVIRON["GITHUB_SHA"] "/"
}

# The text of a workflow command, as Markdown that shows just that text.
function as_markdown(text) {
    gsub(/%0[AD]/, " ", text)
    gsub(/%3A/, ":", text)
    gsub(/%2C/, ",", text)
    gsub(/%25/, "%", text)
    gsub(/[][\\`*_<>|~$&]/, "\\\\&", text)
    return text
}

function as_link(path) {
    gsub(/ /, "%20", path)
    gsub(/#/, "%23", path)
    gsub(/\(/, "%28", path)
    gsub(/\)/, "%29", path)
    gsub(/\?/, "%3F", path)
    gsub(/\|/, "%7C", path)
    return blob path
}

function after(label, pattern) {
    match($0, label pattern)
    return substr($0, RSTART + length(label), RLENGTH - length(label))
}

/^::(error|warning|notice) file=/ {
    path = after("file=", "[^,]*")
    line = after(",line=", "[0-9]+")
    rule = after(",title=cudalint ", "[^:]*")
    message = substr($0, RSTART + RLENGTH + 2)
    sub(/%0A.*/, "", message)
    row = "| [" as_markdown(path) ":" line "](" as_link(path) "#L" line ") | " substr($1, 3) " | " \
        substr(rule, 2, length(rule) - 2) " | " as_markdown(message) " |"
    if (!size)
        print "### cudalint\n\n| Place | Level | Rule | Message |\n|---|---|---|---|"
    size += length(row) + 1
    if (size < ROOM)
        print row
    else
        left_out++
}

END {
    if (left_out)
        print "\n" left_out " more are in the step's log."
}
