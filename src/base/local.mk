libwsc_a_SOURCES += \
  src/base/arena.c src/base/arena.h \
  src/base/bits.h \
  src/base/cells.c src/base/cells.h \
  src/base/clock.h \
  src/base/columns.c src/base/columns.h \
  src/base/diag.c src/base/diag.h \
  src/base/equations.c src/base/equations.h \
  src/base/file.c src/base/file.h \
  src/base/graph.c src/base/graph.h \
  src/base/interner.c src/base/interner.h \
  src/base/json.c src/base/json.h \
  src/base/lines.c src/base/lines.h \
  src/base/partition.h \
  src/base/random.c src/base/random.h \
  src/base/rows.c src/base/rows.h \
  src/base/text.c src/base/text.h \
  src/base/timer.h \
  src/base/xml.c src/base/xml.h
