libmetaphi_a_SOURCES += \
	src/support/process/child.c src/support/process/child.h \
	src/support/process/cluster.c src/support/process/cluster.h \
	src/support/process/interrupt.c src/support/process/interrupt.h \
	src/support/process/workers.c src/support/process/workers.h

if HAVE_MPI
module_PROGRAMS += lib/metaphi/mpi.so
lib_metaphi_mpi_so_SOURCES = src/support/process/mpi.c
lib_metaphi_mpi_so_LDFLAGS = $(AM_LDFLAGS) -shared
lib_metaphi_mpi_so_LDADD = $(MPI_LIBS) $(GLIB_LIBS)
endif
