fuzz_targets = tests/fuzz/targets.c tests/fuzz/targets.h
tests_unit_mutation_test_SOURCES = tests/unit/mutation_test.c $(fuzz_targets)

# Built only by run.sh, with clang.
EXTRA_PROGRAMS = tests/fuzz/libfuzzer
tests_fuzz_libfuzzer_SOURCES = tests/fuzz/libfuzzer.c $(fuzz_targets)
tests_fuzz_libfuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_libfuzzer_LDADD = $(WSC_LIBS)
EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/seeds
