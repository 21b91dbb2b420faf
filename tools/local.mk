# What the benchmarks share with the command.
program_support = tools/support/program.h tools/support/program.c tools/support/arguments.c \
	tools/support/json.c tools/support/progress.c

bin_PROGRAMS += tools/sparsegpu
tools_sparsegpu_LDADD = lib/os/libcommand.la libsparsegpu.la
tools_sparsegpu_SOURCES = tools/command.h
tools_sparsegpu_SOURCES += $(program_support)
tools_sparsegpu_SOURCES += tools/device_check.c
tools_sparsegpu_SOURCES += tools/devices.c
tools_sparsegpu_SOURCES += tools/failures.c
tools_sparsegpu_SOURCES += tools/info.c
tools_sparsegpu_SOURCES += tools/inputs.c
tools_sparsegpu_SOURCES += tools/main.c
tools_sparsegpu_SOURCES += tools/multiply.c
tools_sparsegpu_SOURCES += tools/outputs.c
tools_sparsegpu_SOURCES += tools/report.c
tools_sparsegpu_SOURCES += tools/solve.c
tools_sparsegpu_SOURCES += tools/solve_log.c
tools_sparsegpu_SOURCES += tools/eval.c
tools_sparsegpu_SOURCES += tools/train.c
tools_sparsegpu_SOURCES += tools/predict.c
tools_sparsegpu_SOURCES += tools/folds.c
tools_sparsegpu_SOURCES += tools/liblinear_flags.c
tools_sparsegpu_SOURCES += tools/quality.c
