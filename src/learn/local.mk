libwsc_a_SOURCES += \
  src/learn/advisor.c src/learn/advisor.h \
  src/learn/breaker.c src/learn/breaker.h \
  src/learn/chart.c src/learn/chart.h \
  src/learn/context.c src/learn/context.h \
  src/learn/estimate.c src/learn/estimate.h \
  src/learn/experience.c src/learn/experience.h \
  src/learn/figures.c src/learn/figures.h \
  src/learn/gauge.c src/learn/gauge.h \
  src/learn/hindsight.c src/learn/hindsight.h \
  src/learn/identify.c src/learn/identify.h \
  src/learn/lesson.c src/learn/lesson.h \
  src/learn/order.c src/learn/order.h \
  src/learn/outage.c src/learn/outage.h \
  src/learn/past_calls.c src/learn/past_calls.h \
  src/learn/pilot.c src/learn/pilot.h \
  src/learn/problem.c src/learn/problem.h \
  src/learn/records.c src/learn/records.h \
  src/learn/row_fields.c src/learn/row_fields.h \
  src/learn/sarsa.c src/learn/sarsa.h \
  src/learn/settings.h \
  src/learn/snapshot.c \
  src/learn/tally.c src/learn/tally.h \
  src/learn/teach.c src/learn/teach.h \
  src/learn/unfold.c src/learn/unfold.h
