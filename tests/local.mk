# unit/NAME_test.c is a CUnit program, cases/NAME.t a transcript, commands/NAME.sh a script.
TEST_EXTENSIONS = .t .sh
T_LOG_COMPILER = bash $(srcdir)/tests/support/transcript.sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export WSC_BUILD='$(abs_builddir)' WSC_SOURCE='$(abs_srcdir)';

check_LIBRARIES = libtests.a
LDADD = libtests.a $(WSC_LIBS) $(CUNIT_LIBS)

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(script_tests)

check_PROGRAMS += tests/support/server
tests_support_server_LDADD = $(DEPS_LIBS)
tests_unit_store_test_SOURCES = tests/unit/store_test.c tests/support/store_rig.c tests/support/store_rig.h
check_PROGRAMS += tests/bench/replan

libtests_a_SOURCES = \
  tests/support/brute_force.c tests/support/brute_force.h \
  tests/support/model.c tests/support/model.h \
  tests/support/random_scenario.c tests/support/random_scenario.h \
  tests/support/unit.c tests/support/unit.h

unit_tests = \
  tests/unit/base_test \
  tests/unit/belief_planner_test \
  tests/unit/belief_test \
  tests/unit/bpel_rules_test \
  tests/unit/bpel_terms_test \
  tests/unit/equations_test \
  tests/unit/example_test \
  tests/unit/expr_test \
  tests/unit/layout_test \
  tests/unit/machine_test \
  tests/unit/model_test \
  tests/unit/mutation_test \
  tests/unit/pomdp_file_test \
  tests/unit/reach_test \
  tests/unit/redactor_test \
  tests/unit/rows_test \
  tests/unit/scenario_test \
  tests/unit/solve_property_test \
  tests/unit/solve_test \
  tests/unit/store_test

script_tests = \
  tests/cases/check.t \
  tests/cases/diagnostics.t \
  tests/cases/explain.t \
  tests/cases/export_bpel.t \
  tests/cases/import.t \
  tests/cases/learn.t \
  tests/cases/simulate.t \
  tests/cases/solve.t \
  tests/cases/usage.t \
  tests/cases/wscrun.t \
  tests/commands/batch.sh \
  tests/commands/bpel_schemas.sh \
  tests/commands/bpmn.sh \
  tests/commands/caps.sh \
  tests/commands/completion.sh \
  tests/commands/crash.sh \
  tests/commands/effects.sh \
  tests/commands/engine_rest.sh \
  tests/commands/engine_soap.sh \
  tests/commands/field-reports.sh \
  tests/commands/frugal.sh \
  tests/commands/gateway.sh \
  tests/commands/hidden.sh \
  tests/commands/install.sh \
  tests/commands/layers.sh \
  tests/commands/learners.sh \
  tests/commands/manual.sh \
  tests/commands/mock.sh \
  tests/commands/oauth.sh \
  tests/commands/optima.sh \
  tests/commands/pictures.sh \
  tests/commands/pomdp_models.sh \
  tests/commands/postgres.sh \
  tests/commands/report.sh \
  tests/commands/requests.sh \
  tests/commands/resume.sh \
  tests/commands/runs.sh \
  tests/commands/scenario-files.sh \
  tests/commands/schemas.sh \
  tests/commands/serve.sh \
  tests/commands/server-guard.sh \
  tests/commands/sharing.sh \
  tests/commands/soap.sh \
  tests/commands/store-faults.sh \
  tests/commands/store-file.sh \
  tests/commands/store-format.sh \
  tests/commands/tls.sh \
  tests/commands/tutorial.sh \
  tests/commands/workers.sh \
  tests/commands/workflows.sh

EXTRA_DIST += \
  $(script_tests) \
  tests/bench/calls.sh \
  tests/bench/cold-start.sh \
  tests/bench/commands.sh \
  tests/bench/dbos.cjs \
  tests/bench/export.sh \
  tests/bench/families.py \
  tests/bench/frugal.py \
  tests/bench/mdpsolver.cpp \
  tests/bench/papers.py \
  tests/bench/planner.sh \
  tests/bench/plot.py \
  tests/bench/pomdp.py \
  tests/bench/recorded.py \
  tests/bench/regret.py \
  tests/bench/scale.sh \
  tests/bench/services.sh \
  tests/bench/shapes.py \
  tests/bench/simulation.py \
  tests/bench/simulator_speed.py \
  tests/bench/three-posts.yaml \
  tests/bench/throughput.sh \
  tests/bench/workers.sh \
  tests/scenarios/compensation.yaml \
  tests/scenarios/every-key.yaml \
  tests/scenarios/expected.tsv \
  tests/scenarios/free-loop.yaml \
  tests/scenarios/horizon.yaml \
  tests/scenarios/judged-cascade.yaml \
  tests/scenarios/ledger.yaml \
  tests/scenarios/long-plan.yaml \
  tests/scenarios/manufacturer.yaml \
  tests/scenarios/odd-names.yaml \
  tests/scenarios/slow-cycle.yaml \
  tests/scenarios/soap \
  tests/scenarios/tiger.yaml \
  tests/stores/format-1.postgresql.sql \
  tests/stores/format-1.sqlite.sql \
  tests/stores/order.yaml \
  tests/support/calls.sh \
  tests/support/engine.sh \
  tests/support/gateway.sh \
  tests/support/ledger.sh \
  tests/support/lib.sh \
  tests/support/postgres.sh \
  tests/support/server.sh \
  tests/support/spyne_service.py \
  tests/support/transcript.sh \
  tests/support/virtuoso.sh

include tests/fuzz/local.mk
