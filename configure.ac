AC_INIT([Metaphi], [0.1.0], [], [metaphi])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([aux-files])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([missing packages; on Debian: apt-get install pkg-config])])

AC_PROG_CC([gcc-16 gcc cc])
dnl Clang is accepted for scripts/fuzz, because libFuzzer needs it.
AC_MSG_CHECKING([whether $CC is GCC 16 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if !(__GNUC__ >= 16 || __clang_major__ >= 22)
#error unsupported compiler
#endif
]])], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])
  AC_MSG_ERROR([Metaphi is written in C23 and requires GCC 16 or later; install it, or name it with CC=PROGRAM])])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_PROG_AWK
AC_REQUIRE_AUX_FILE([tap-driver.sh])

dnl All missing packages are reported together, so that one apt-get command installs them.
missing=
AC_DEFUN([NEED_PROGRAM], [AC_ARG_VAR([$1], [the program $2])AC_PATH_PROG([$1], [$2])
  AS_IF([test -z "$[]$1"], [missing="$missing $3"])])
AC_DEFUN([NEED_MODULE], [PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing $3"])])
AC_DEFUN([NEED_HEADER], [AC_CHECK_HEADER([$1], [], [missing="$missing $2"])])

PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [missing="$missing pkg-config"])
NEED_PROGRAM([SWIPL], [swipl], [swi-prolog-nox])
NEED_PROGRAM([FLEX], [flex], [flex])
NEED_PROGRAM([BISON], [bison], [bison])
AS_IF([test -n "$SWIPL"], [NEED_MODULE([PROLOG], [swipl >= 9.0], [swi-prolog-nox])])
NEED_MODULE([GLIB], [glib-2.0 >= 2.70], [libglib2.0-dev])
NEED_MODULE([GSL], [gsl], [libgsl-dev])
NEED_MODULE([JANSSON], [jansson], [libjansson-dev])
NEED_MODULE([IGRAPH], [igraph >= 0.10], [libigraph-dev])
NEED_MODULE([CHECK], [check], [check])
NEED_HEADER([uthash.h], [uthash-dev])
NEED_HEADER([csv.h], [libcsv-dev])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([missing packages; on Debian: apt-get install$missing])])

dnl These programs are found on PATH at run time, so the build does not need them.
AC_DEFUN([WARN_IF_MISSING], [AC_CHECK_PROG([have_$1], [$1], [yes], [no])
  AS_IF([test "$have_$1" = no], [AC_MSG_WARN([$1 is missing, and $3 needs it; on Debian: apt-get install $2])])])
WARN_IF_MISSING([gringo], [gringo], [learning from a Popper bias.pl with rules])
WARN_IF_MISSING([bwrap], [bubblewrap], [metaphi lab mark])

dnl An SWI-Prolog outside the system's directories, such as conda's, is not on the dynamic linker's search path.
AS_IF([test "$($PKG_CONFIG --variable=prefix swipl)" != /usr],
  [PROLOG_LIBS="$PROLOG_LIBS -Wl,-rpath,$($PKG_CONFIG --variable=libdir swipl)"])
dnl $SWIPL writes the saved state and libswipl reads it, so their versions must match.
prolog_version=$($PKG_CONFIG --modversion swipl)
AS_CASE([$("$SWIPL" --version)], [*" $prolog_version "*], [],
  [AC_MSG_ERROR([$SWIPL is not the SWI-Prolog $prolog_version that pkg-config finds; set SWIPL or PKG_CONFIG_PATH])])

AC_ARG_WITH([mpi], [AS_HELP_STRING([--without-mpi], [do not build the module that searches under mpirun])])
AS_IF([test "$with_mpi" != no], [PKG_CHECK_MODULES([MPI], [ompi-c], [with_mpi=yes], [
  AS_IF([test "$with_mpi" = yes], [AC_MSG_ERROR([MPI is missing; on Debian: apt-get install libopenmpi-dev])])])])
AM_CONDITIONAL([HAVE_MPI], [test "$with_mpi" = yes])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with the address and undefined-behaviour sanitizers])],
  [AS_IF([test "$enableval" = yes],
    [SANITIZE="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
     AC_DEFINE([SANITIZED], [1], [Define in a build with the sanitizers.])])])
AC_SUBST([SANITIZE])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
