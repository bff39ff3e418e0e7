AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS) $(LIBPQ_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Each library that a program loads costs start-up time.
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
WSC_LIBS = libwsc.a $(DEPS_LIBS) $(LIBPQ_LIBS) -lm

noinst_LIBRARIES = libwsc.a
libwsc_a_SOURCES =
EXTRA_DIST = bootstrap README.md

include src/base/local.mk
include src/expr/local.mk
include src/scenario/local.mk
include src/model/local.mk
include src/plan/local.mk
include src/solve/local.mk
include src/learn/local.mk
include src/export/local.mk
include src/http/local.mk
include src/store/local.mk
include src/run/local.mk
include src/check/local.mk
include src/explain/local.mk
include src/report/local.mk
include src/import/local.mk
include src/cli/local.mk
include man/local.mk
include tests/local.mk

exampledir = $(pkgdatadir)/examples
schemadir = $(pkgdatadir)/schemas
include examples/local.mk
include schemas/local.mk
include docs/local.mk
