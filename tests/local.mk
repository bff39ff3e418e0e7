# unit/NAME_test.c is a CUnit program, cases/NAME.t a transcript, commands/NAME.sh a script.
TEST_EXTENSIONS = .t .sh
T_LOG_COMPILER = bash $(srcdir)/tests/support/transcript.sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export WSC_BUILD='$(abs_builddir)' WSC_SOURCE='$(abs_srcdir)';

check_LIBRARIES = libtests.a
libtests_a_SOURCES = tests/support/unit.c tests/support/unit.h
LDADD = libtests.a $(WSC_LIBS) $(CUNIT_LIBS)

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(script_tests)
EXTRA_DIST += $(script_tests) tests/support/lib.sh tests/support/transcript.sh

unit_tests =
script_tests =

unit_tests += tests/unit/base_test
script_tests += tests/cases/usage.t
EXTRA_DIST += tests/scenarios/compensation.yaml
EXTRA_DIST += tests/scenarios/expected.tsv
EXTRA_DIST += tests/scenarios/free-loop.yaml
EXTRA_DIST += tests/scenarios/horizon.yaml
EXTRA_DIST += tests/scenarios/judged-cascade.yaml
EXTRA_DIST += tests/scenarios/manufacturer.yaml
EXTRA_DIST += tests/scenarios/slow-cycle.yaml
EXTRA_DIST += tests/scenarios/tiger.yaml
EXTRA_DIST += tests/bench/families.py
unit_tests += tests/unit/rows_test
check_PROGRAMS += tests/support/server
tests_support_server_LDADD = $(DEPS_LIBS)
EXTRA_DIST += tests/support/server.sh
unit_tests += tests/unit/expr_test
unit_tests += tests/unit/layout_test
unit_tests += tests/unit/store_test
EXTRA_DIST += tests/bench/dbos.cjs
EXTRA_DIST += tests/bench/services.sh
EXTRA_DIST += tests/bench/three-posts.yaml
EXTRA_DIST += tests/bench/cold-start.sh
EXTRA_DIST += tests/bench/throughput.sh
EXTRA_DIST += tests/bench/scale.sh
unit_tests += tests/unit/bpel_rules_test
script_tests += tests/commands/bpel_schemas.sh tests/commands/gateway.sh tests/commands/workflows.sh
script_tests += tests/commands/engine_rest.sh tests/commands/engine_soap.sh
EXTRA_DIST += tests/support/engine.sh tests/support/gateway.sh tests/support/virtuoso.sh
EXTRA_DIST += tests/support/spyne_service.py tests/scenarios/soap
EXTRA_DIST += tests/scenarios/long-plan.yaml tests/scenarios/odd-names.yaml tests/bench/export.sh
unit_tests += tests/unit/bpel_terms_test
unit_tests += tests/unit/machine_test
EXTRA_DIST += tests/bench/papers.py
EXTRA_DIST += tests/bench/plot.py
EXTRA_DIST += tests/bench/recorded.py
EXTRA_DIST += tests/bench/regret.py
EXTRA_DIST += tests/bench/simulation.py
EXTRA_DIST += tests/bench/simulator_speed.py
script_tests += tests/commands/batch.sh
script_tests += tests/commands/crash.sh
script_tests += tests/commands/resume.sh
script_tests += tests/commands/serve.sh
script_tests += tests/commands/store-faults.sh
EXTRA_DIST += tests/scenarios/ledger.yaml
EXTRA_DIST += tests/support/ledger.sh
