libwsc_a_SOURCES += src/store/claims.c src/store/claims.h
libwsc_a_SOURCES += src/store/journal.c src/store/journal.h
libwsc_a_SOURCES += src/store/lease.c src/store/lease.h
libwsc_a_SOURCES += src/store/log.c
libwsc_a_SOURCES += src/store/process.c src/store/process.h
libwsc_a_SOURCES += src/store/record.c src/store/record.h
libwsc_a_SOURCES += src/store/round.c src/store/round.h
libwsc_a_SOURCES += src/store/runs.c
libwsc_a_SOURCES += src/store/sql.c src/store/sql.h
libwsc_a_SOURCES += src/store/sqlite.c src/store/sqlite.h src/store/sqlite_rounds.c
libwsc_a_SOURCES += src/store/store.c src/store/store.h src/store/tables.h
libwsc_a_SOURCES += src/store/copy.c
if WITH_POSTGRESQL
libwsc_a_SOURCES += src/store/postgres.c src/store/postgres.h src/store/postgres_wire.c
libwsc_a_SOURCES += src/store/postgres_rounds.c src/store/postgres_runs.c
endif
