libwsc_a_SOURCES += \
  src/plan/branches.c src/plan/branches.h \
  src/plan/chain.c src/plan/chain.h \
  src/plan/check.c src/plan/check.h \
  src/plan/evaluate.c src/plan/evaluate.h \
  src/plan/json.c src/plan/json.h \
  src/plan/merge.c \
  src/plan/plan.c src/plan/plan.h
