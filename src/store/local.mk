libwsc_a_SOURCES += \
  src/store/claims.c src/store/claims.h \
  src/store/copy.c \
  src/store/journal.c src/store/journal.h \
  src/store/lease.c src/store/lease.h \
  src/store/log.c \
  src/store/process.c src/store/process.h \
  src/store/record.c src/store/record.h \
  src/store/round.c src/store/round.h \
  src/store/runs.c \
  src/store/sql.c src/store/sql.h \
  src/store/sqlite.c src/store/sqlite.h \
  src/store/sqlite_rounds.c \
  src/store/store.c src/store/store.h \
  src/store/tables.h

if WITH_POSTGRESQL
libwsc_a_SOURCES += src/store/postgres.c src/store/postgres.h src/store/postgres_wire.c
libwsc_a_SOURCES += src/store/postgres_rounds.c src/store/postgres_runs.c
endif
