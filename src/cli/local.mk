libcli_a_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/command.c src/cli/command.h \
	src/cli/commands.def \
	src/cli/help.c src/cli/help.h \
	src/cli/manual.c src/cli/manual.h \
	src/cli/output.c src/cli/output.h \
	src/cli/overflow.c src/cli/overflow.h

bin_PROGRAMS = bin/metaphi
bin_metaphi_SOURCES = src/cli/main.c
bin_metaphi_LDADD = libcli.a $(LDADD)

nodist_man1_MANS = share/man/man1/metaphi.1
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = share/bash-completion/completions/metaphi
$(nodist_man1_MANS): bin/metaphi$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && bin/metaphi --manual > $@.new && mv $@.new $@
$(nodist_completion_DATA): bin/metaphi$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && bin/metaphi --completion > $@.new && mv $@.new $@
