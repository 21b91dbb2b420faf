# Holds the README, the manual and the man page to the code.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/headers.sh"

the_readme_shows_the_example() {
    awk '/^```/ { inside = $0 == "```c"; next } inside' "$srcdir/README.md" | diff "$srcdir/examples/scatter.c" -
}

the_reference_lists_the_public_functions() {
    declared_functions "$srcdir/lib" >"$scratch/declared"
    test -s "$scratch/declared"
    grep '^|' "$srcdir/docs/reference.md" | cut -d'|' -f2 | grep -oE 'spg_[a-z0-9_]+' | sort |
        diff "$scratch/declared" -
}

the_cusparse_page_names_only_our_functions() {
    declared_functions "$srcdir/lib" >"$scratch/declared"
    grep -oE '`spg_[a-z0-9_]+' "$srcdir/docs/cusparse.md" | tr -d '`' | sort -u >"$scratch/named"
    test -s "$scratch/named"
    ! comm -23 "$scratch/named" "$scratch/declared" | grep .
}

# Whole names only: one that ends in an underscore is the stem of a family.
the_baseline_uses_every_device_name() {
    grep -oE '\b(spg|SPG)_\w+' "$srcdir/docs/device.md" | grep -vE '_$|^spg_launch$' | sort -u >"$scratch/named"
    test -s "$scratch/named"
    grep -ohE '\w+' "$srcdir"/tests/released/*.cl | sort -u >"$scratch/used"
    ! comm -23 "$scratch/named" "$scratch/used" | grep .
}

links_lead_to_files() {
    for page in "$srcdir/README.md" "$srcdir"/docs/*.md; do
        for target in $(grep -oE '\]\([^)#: ]+[)#]' "$page" | sed 's/^..//; s/.$//'); do
            test -e "${page%/*}/$target" || { echo "$page links to $target"; return 1; }
        done
    done
}

the_readme_links_every_page() {
    for page in "$srcdir"/docs/*.md; do
        grep -qF "(docs/${page##*/})" "$srcdir/README.md" || { echo "no link to $page"; return 1; }
    done
}

# Lines of "SUBCOMMAND OPERANDS", and of "SUBCOMMAND OPTION [VALUE]".
usage_from_help() {
    for subcommand in $("$sparsegpu" --help | awk '/^  [a-z]/ { print $1 }'); do
        "$sparsegpu" "$subcommand" --help | sed -nE \
            -e '1{s/^Usage: sparsegpu //; s/ (-o [A-Z]+ )?\[OPTIONS\]$//; p;}' \
            -e "s/^  (-[^ ]+( [^ ]+)?).*/$subcommand \\1/p"
    done | sort
}

usage_from_man_page() {
    sed 's/\\f[IP]//g; s/[\\"]//g' "$srcdir/man/sparsegpu.1" | awk '
        { macro = $1; $1 = ""; text = substr($0, 2) }
        macro == ".SH" { section = text }
        macro == ".SS" { subcommand = $2; subcommands[subcommand]; print text }
        tagged && section == "SUBCOMMANDS" { print subcommand, text }
        tagged && section == "OPTIONS" { for (each in subcommands) print each, text }
        { tagged = macro == ".TP" }' | sort
}

the_man_page_matches_the_help() {
    usage_from_help >"$scratch/help"
    test -s "$scratch/help"
    usage_from_man_page | diff "$scratch/help" -
}

the_command_page_names_every_option() {
    for word in $(usage_from_help | awk '{ print $1 } $2 ~ /^-/ { print $2 }' | sort -u); do
        grep -qwF -e "$word" "$srcdir/docs/command.md" || { echo "$word is missing"; return 1; }
    done
}

for each in the_readme_shows_the_example the_reference_lists_the_public_functions \
    the_cusparse_page_names_only_our_functions links_lead_to_files the_readme_links_every_page \
    the_man_page_matches_the_help the_command_page_names_every_option \
    the_baseline_uses_every_device_name; do
    check $each $each
done
finish
