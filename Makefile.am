# Each directory lists its own files in a local.mk. The build tree has the layout of an installation
# (bin/, lib/, share/), because the command finds its resources relative to itself.

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Isrc -I$(srcdir)/tests \
	$(patsubst -I%,-isystem %,$(PROLOG_CFLAGS) $(GLIB_CFLAGS) $(GSL_CFLAGS) $(JANSSON_CFLAGS) $(IGRAPH_CFLAGS) $(MPI_CFLAGS))
AM_CFLAGS = -std=gnu23 -Wall -Wextra -Wmissing-prototypes -Wstrict-prototypes -fPIC -fvisibility=hidden $(SANITIZE)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
LDADD = libmetaphi.a $(PROLOG_LIBS) $(GLIB_LIBS) $(GSL_LIBS) $(JANSSON_LIBS) -lcsv -lm

noinst_LIBRARIES = libmetaphi.a libcli.a
libmetaphi_a_SOURCES =
libcli_a_SOURCES =
# Shared objects that are loaded at run time.
moduledir = $(bindir)/../lib/metaphi
module_PROGRAMS =
check_PROGRAMS = tests/unit
tests_unit_SOURCES =
tests_unit_LDADD = $(LDADD) $(IGRAPH_LIBS) $(CHECK_LIBS)
BUILT_SOURCES =
CLEANFILES =
TESTS = tests/unit
EXTRA_DIST = .ci .clang-format .clang-tidy scripts tests/bench tests/fuzz $(RESOURCE_DIRECTORIES) $(DOCUMENTS)
EXTRA_DIST += debian/changelog debian/control debian/rules debian/source/format
DOCUMENTS = docs $(notdir $(wildcard $(srcdir)/README.md $(srcdir)/NEWS))

RESOURCES = share/metaphi
PROLOG_MODULES =
RESOURCE_DIRECTORIES = background metarules tasks

include src/support/util/local.mk
include src/support/swipl/local.mk
include src/support/stats/local.mk
include src/support/report/local.mk
include src/support/table/local.mk
include src/support/process/local.mk
include src/support/term/local.mk
include src/ilp/frontend/table/local.mk
include src/ilp/backend/prolog.mk
include src/ilp/frontend/prolog.mk
include src/ilp/local.mk
include src/ilp/strategy/bottom_up/local.mk
include src/analysis/complexity/local.mk
include src/analysis/compare/local.mk
include src/lab/local.mk
include src/graph/local.mk
include src/graph/igraph/local.mk
include src/graph/heuristics/local.mk
include src/graph/commands/local.mk
include src/graph/rewriting/local.mk
include src/circuit/local.mk
include src/planning/calculus/local.mk
include src/planning/decision_tree/local.mk
include src/cli/local.mk
include tests/local.mk
include resources.mk
