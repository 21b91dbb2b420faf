# sparsegpu train and predict, and exchanging models with LIBLINEAR.
. "$srcdir/tests/support/tap.sh"
cd "$scratch" || exit 1

# samples CLASSES: classes that overlap, labelled 2, 4 and so on; some rows are empty.
samples() {
    awk -v classes="$1" 'BEGIN {
        for (i = 0; i < 120; i++) {
            printf "%d", 2 + 2 * (i % classes)
            for (j = 1; j <= 9 && i % 17; j++)
                if ((i * j + int(i / 5)) % 3) printf " %d:%.3f", j, (j % classes == i % classes) + sin(i * j * j)
            print ""
        }
    }'
}
samples 2 >two
samples 3 >three

labels_are_kept() {
    printf '%s\n' '0 1:1' '1 2:1' 0 '1 2:2' '' >easy
    gzip -c easy | "$sparsegpu" train - -o model --type f32 --loss logistic --json >report
    grep '"rows": 4, .*"loss": "logistic", "classes": 2, "primal": .*"dual": .*"epochs": ' report
    grep '^label 0 1$' model
    "$sparsegpu" predict easy model -o labels --type f32 --json | grep '"correct": 3, "accuracy": 0.75'
    test "$(xargs <labels)" = "0 1 1 1"
}

# Only the training file shows that the indices count from 0.
the_model_remembers_index_0() {
    printf '%s\n' '2 0:1' '4 1:1' '2 2:1' >from0
    "$sparsegpu" train from0 -o model --type f32
    printf '%s\n' '4 1:1' '2 2:1 7:5' | "$sparsegpu" predict - model -o labels --type f32 --json |
        grep '"unknown_entries": 1, "correct": 2'
}

failures_keep_the_old_model() {
    echo precious >kept
    printf '%s\n' '1 1:1' '2 x' >bad
    exits 1 'bad:2: "x" is not INDEX:VALUE' "$sparsegpu" train bad -o kept --type f32
    exits 1 "has no samples" "$sparsegpu" train /dev/null -o kept --type f32
    exits 1 "the label 3 has a weight" "$sparsegpu" train two -o kept --type f32 --weights 2:1,3:1
    exits 1 "two:1:" "$sparsegpu" predict two two -o kept --type f32
    exits 2 "--weights takes pairs" "$sparsegpu" train two -o kept --weights 2=1
    exits 2 "--cost takes" "$sparsegpu" train two -o kept --cost 0
    test "$(cat kept*)" = precious
}

# agree A B TOLERANCE: the files' numbers do, after any line that is just "w".
agree() {
    for file in "$1" "$2"; do
        if grep -qx w "$file"; then sed '1,/^w$/d' "$file"; else cat "$file"; fi | xargs -n 1 >"$file.numbers"
    done
    paste "$1.numbers" "$2.numbers" | awk -v most="$3" '
        NF != 2 || ($1 - $2) ^ 2 > most ^ 2 { print; bad = 1 } END { exit bad || NR == 0 }'
}

# exchange DATA OUR-OPTIONS THEIR-OPTIONS: both train, and both use both models.
exchange() {
    command -v liblinear-train >/dev/null || { echo "liblinear-tools is not installed"; exit 77; }
    # shellcheck disable=SC2086
    "$sparsegpu" train "$1" -o ours --type f32 --tol 1e-5 $2
    # shellcheck disable=SC2086
    liblinear-train -q -e 1e-6 $3 "$1" theirs
    test "$(sed '/^w$/q' ours)" = "$(sed '/^w$/q' theirs)"
    agree ours theirs 0.05
    for model in ours theirs; do
        "$sparsegpu" predict "$1" $model -o our-labels --type f32
        liblinear-predict -q "$1" $model their-labels
        agree our-labels their-labels 1e-4
    done
}

probabilities_are_liblinears() {
    command -v liblinear-predict >/dev/null || { echo "liblinear-tools is not installed"; exit 77; }
    for data in two three; do
        "$sparsegpu" train $data -o model --type f32 --loss logistic --bias 1
        "$sparsegpu" predict $data model -o ours --type f32 --probabilities
        liblinear-predict -q -b 1 $data model theirs
        test "$(head -n 1 ours)" = "$(head -n 1 theirs)"
        agree ours theirs 1e-5
    done
}

# A weight of 2 is the sample twice over, and a model that is done needs no more than a step.
weights_and_warm_starts() {
    awk '{ print NR <= 30 ? 2 : 1 }' two >weights
    head -n 30 two | cat two - >repeated
    "$sparsegpu" train two -o weighted --type f32 --tol 1e-5 --sample-weights weights
    "$sparsegpu" train repeated -o again --type f32 --warm-start weighted --json | grep '"epochs": [01],'
    agree weighted again 0.05
    exits 1 "120 weights for 150 samples" "$sparsegpu" train repeated -o again --sample-weights weights --type f32
    exits 1 "one weight and nothing else" "$sparsegpu" train two -o again --sample-weights two --type f32
}

folds_choose_the_cost() {
    "$sparsegpu" train two --folds 3 --cost 1e-6,1 --penalty l1 --type f32 --json |
        grep '"cost": 1, "correct": .*"best_cost": 1,'
    "$sparsegpu" train two -o model --folds 3 --intercept --type f32
    grep '^bias 1$' model
    exits 2 "with --folds a list" "$sparsegpu" train two -o model --cost 1,2
    exits 2 "needs --penalty elastic-net" "$sparsegpu" train two -o model --l1-ratio 0.5
    exits 2 "use --folds" "$sparsegpu" train -v 5 two
}

on_device() {
    for each in labels_are_kept the_model_remembers_index_0 failures_keep_the_old_model \
        probabilities_are_liblinears weights_and_warm_starts folds_choose_the_cost; do
        check "$SPARSEGPU_DEVICE: $each" $each
    done
    check "$SPARSEGPU_DEVICE: hinge, as LIBLINEAR" exchange two "--loss hinge --cost 0.1" "-s 3 -c 0.1"
    check "$SPARSEGPU_DEVICE: three weighted classes, as LIBLINEAR" \
        exchange three "--bias 2 --weights 4:3,6:0.5" "-s 1 -B 2 -w4 3 -w6 0.5"
    check "$SPARSEGPU_DEVICE: logistic, as LIBLINEAR" exchange two "--loss logistic --weights 4:3" "-s 7 -w4 3"
    check "$SPARSEGPU_DEVICE: regression, as LIBLINEAR" exchange three "--loss squared --bias 1" "-s 12 -p 0 -B 1"
    check "$SPARSEGPU_DEVICE: a margin, as LIBLINEAR" exchange three "--loss squared --epsilon 0.5" "-s 12 -p 0.5"
    check "$SPARSEGPU_DEVICE: the absolute loss, as LIBLINEAR" \
        exchange three "--loss absolute --epsilon 0.5 --cost 0.1" "-s 13 -p 0.5 -c 0.1"
    check "$SPARSEGPU_DEVICE: L1, as LIBLINEAR" exchange two "--loss logistic --penalty l1 --cost 0.2" "-s 6 -c 0.2"
}

each_device on_device
finish
