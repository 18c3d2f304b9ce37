# libpuzzlesearch-mpi, included by the Makefile. It is built when pkg-config finds an MPI; MPI_PACKAGE= does without.

MPI_PACKAGE = $(firstword $(foreach name,mpi-c mpich ompi-c,$(shell $(PKG_CONFIG) --exists $(name) 2>/dev/null && echo $(name))))
MPIEXEC = mpiexec
WITH_MPI := $(and $(SHARED),$(or $(DEPS_FIRST),$(MPI_PACKAGE)))
MPI_CFLAGS = $(if $(WITH_MPI),$(patsubst -I%,-isystem %,$(call package,cflags,$(MPI_PACKAGE))))

# The main library's file names and flags, made this one's.
for_mpi = $(if $(WITH_MPI),$(subst $(BUILD)/libpuzzlesearch,$(BUILD)/libpuzzlesearch-mpi,$1))
MPI_STATIC = $(call for_mpi,$(STATIC))
MPI_SHARED = $(call for_mpi,$(SHARED))
MPI_LINKED = $(call for_mpi,$(LINKED))
MPI_PC = $(if $(WITH_MPI),$(BUILD)/puzzlesearch-mpi.pc)
MPI_PROGRAMS = $(if $(WITH_MPI),$(call programs,*/mpi/*.c))

ifneq ($(WITH_MPI),)
all: $(MPI_STATIC) $(MPI_LINKED)
examples: $(call programs,examples/mpi/*.c)
check-mpi: $(call programs,tests/mpi/*.c)
bench: $(call programs,bench/mpi/*.c)

$(BUILD)/mpi/%.o: PART_CFLAGS = -I$(srcdir)/lib -fvisibility=hidden $(PIC) $(MPI_CFLAGS)
$(call objects,*/mpi/*.c): PART_CFLAGS = $(MPI_CFLAGS)

$(MPI_STATIC): $(call objects,mpi/*.c)
	@rm -f $@
	$(call brief,AR)$(AR) rcs $@ $^

$(MPI_SHARED): private INSTALL_NAME = $(libdir)/$(notdir $(MPI_SHARED))
$(MPI_SHARED): private EXPORTS = $(srcdir)/mpi/puzzlesearch-mpi.map
$(MPI_SHARED): $(call objects,mpi/*.c) $(LINKED) $(srcdir)/mpi/puzzlesearch-mpi.map
	$(call link,$(call for_mpi,$(SHARED_FLAGS)) $(call package,libs,$(MPI_PACKAGE)))

$(MPI_LINKED): $(MPI_SHARED)
	$(call brief,LN)$(if $(EXE),touch,ln -sf $(<F)) $@

$(MPI_PROGRAMS): private RPATH = -Wl,-rpath,"$(abspath $(BUILD))"
$(MPI_PROGRAMS): %$(EXE): %.o $(MPI_LINKED) $(LINKED)
	$(call link,$(RPATH) $(call package,libs,$(MPI_PACKAGE)))

$(MPI_PC): $(srcdir)/mpi/puzzlesearch-mpi.pc.in $(BUILD)/flags FORCE
	$(fill_in_pc)
endif

check-mpi bench: export MPI_LAUNCHER = $(if $(WITH_MPI),$(MPIEXEC))
