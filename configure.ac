AC_INIT([wsc], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/wsc.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-pax -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([DEPS],
  [glib-2.0 >= 2.68 json-c >= 0.15 yaml-0.1 libxml-2.0 libcurl >= 7.87 libevent >= 2.1 sqlite3 >= 3.35])
AC_SEARCH_LIBS([csv_init], [csv], [], [AC_MSG_ERROR([libcsv is missing])])
AC_SEARCH_LIBS([pthread_create], [pthread])

AC_ARG_WITH([postgresql],
  [AS_HELP_STRING([--without-postgresql], [build without the PostgreSQL store])],
  [], [with_postgresql=check])
AS_IF([test "$with_postgresql" != no],
  [PKG_CHECK_MODULES([LIBPQ], [libpq >= 14],
    [with_postgresql=yes
     AC_DEFINE([HAVE_POSTGRESQL], [1], [Define to build the PostgreSQL store.])],
    [AS_IF([test "$with_postgresql" = yes], [AC_MSG_ERROR([libpq 14 or later is missing])])
     with_postgresql=no])])
AM_CONDITIONAL([WITH_POSTGRESQL], [test "$with_postgresql" = yes])

PKG_CHECK_MODULES([CUNIT], [cunit], [], [AC_MSG_WARN([CUnit is missing: make check needs it])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
