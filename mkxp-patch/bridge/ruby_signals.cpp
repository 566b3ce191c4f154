#include "ruby_signals.h"

#include "library.h"
#include "ruby_version.h"

#include <signal.h>

#ifndef _WIN32
// What Go gives its own threads, which is twice what Ruby does.
static const size_t goSignalStack = 32 << 10;
#endif

#ifdef __ELF__

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

// Adding the flag afterwards would leave a moment in which a signal is fatal. So
// the slot through which Ruby calls sigaction() is pointed at a function of ours.
// A sigaction() defined in the player would not do: on Android the system's comes first.
namespace kirin {
namespace {

decltype(&sigaction) systemSigaction = nullptr;

int sigactionOnStack(int number, const struct sigaction *action, struct sigaction *old) {
    if (!action || action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN)
        return systemSigaction(number, action, old);
    struct sigaction flagged = *action;
    flagged.sa_flags |= SA_ONSTACK;
    return systemSigaction(number, &flagged, old);
}

// Ruby frees a thread's signal stack while the thread lives on, and signals would then
// write into freed memory. Each thread gets one of ours instead, until it ends.
decltype(&sigaltstack) systemSigaltstack = nullptr;
pthread_key_t stackKey;

void dropStack(void *memory) {
    stack_t none = {};
    none.ss_flags = SS_DISABLE;
    if (systemSigaltstack(&none, nullptr) == 0)
        free(memory);
}

int lastingSigaltstack(const stack_t *stack, stack_t *old) {
    if (!stack || (stack->ss_flags & SS_DISABLE))
        return systemSigaltstack(stack, old);
    if (pthread_getspecific(stackKey))
        return systemSigaltstack(nullptr, old);
    stack_t ours = *stack;
    ours.ss_size = std::max(ours.ss_size, goSignalStack);
    ours.ss_sp = malloc(ours.ss_size);
    pthread_setspecific(stackKey, ours.ss_sp);
    return systemSigaltstack(ours.ss_sp ? &ours : stack, old);
}

// A program or a shared library, as it lies in memory.
struct Image {
    const dl_phdr_info &info;

    template <class Test> const ElfW(Phdr) *segment(ElfW(Word) type, Test test) const {
        for (auto *s = info.dlpi_phdr; s != info.dlpi_phdr + info.dlpi_phnum; ++s)
            if (s->p_type == type && test(info.dlpi_addr + s->p_vaddr, s->p_memsz))
                return s;
        return nullptr;
    }

    bool holds(uintptr_t address) const {
        return segment(PT_LOAD, [=](uintptr_t start, size_t size) { return address - start < size; });
    }

    // Returns 0 for an entry that the dynamic section lacks.
    uintptr_t entry(int tag) const {
        if (const auto *dynamic = segment(PT_DYNAMIC, [](uintptr_t, size_t) { return true; }))
            for (auto *e = reinterpret_cast<const ElfW(Dyn) *>(info.dlpi_addr + dynamic->p_vaddr); e->d_tag; ++e)
                if (e->d_tag == tag)
                    return e->d_un.d_val;
        return 0;
    }

    // glibc adds the base to these addresses, and Bionic does not.
    template <class T> const T *table(int tag) const {
        const uintptr_t address = entry(tag);
        return reinterpret_cast<const T *>(holds(address) ? address : info.dlpi_addr + address);
    }

    // The whole pages of the RELRO segment are read-only.
    void store(uintptr_t slot, uintptr_t value) const {
        const uintptr_t pageSize = sysconf(_SC_PAGESIZE), page = slot & ~(pageSize - 1);
        if (mprotect(reinterpret_cast<void *>(page), pageSize, PROT_READ | PROT_WRITE) != 0)
            return;
        *reinterpret_cast<uintptr_t *>(slot) = value;
        if (segment(PT_GNU_RELRO, [=](uintptr_t start, size_t size) { return page + pageSize - 1 - start < size; }))
            mprotect(reinterpret_cast<void *>(page), pageSize, PROT_READ);
    }

    template <class Relocation> void redirect(int tableTag, int sizeTag) const {
        const auto *symbols = table<ElfW(Sym)>(DT_SYMTAB);
        const char *names = table<char>(DT_STRTAB);
        const auto *first = table<Relocation>(tableTag), *end = first + entry(sizeTag) / sizeof *first;
        for (auto *r = first; r != end; ++r) {
            const size_t symbol = r->r_info >> (sizeof r->r_info == 8 ? 32 : 8);
            if (!symbol)
                continue;
            const char *name = names + symbols[symbol].st_name;
            if (strcmp(name, "sigaction") == 0)
                store(info.dlpi_addr + r->r_offset, reinterpret_cast<uintptr_t>(sigactionOnStack));
            else if (strcmp(name, "sigaltstack") == 0)
                store(info.dlpi_addr + r->r_offset, reinterpret_cast<uintptr_t>(lastingSigaltstack));
        }
    }
};

int redirectIfRuby(dl_phdr_info *info, size_t, void *) {
    // The name lies in Ruby's own image, whether that is libruby or the player.
    const Image image{*info};
    if (!image.holds(reinterpret_cast<uintptr_t>(ruby_signal_name(SIGINT))))
        return 0;
    // The second table of each pair has the calls of code compiled with -fno-plt.
#ifdef __LP64__
    image.redirect<ElfW(Rela)>(DT_JMPREL, DT_PLTRELSZ);
    image.redirect<ElfW(Rela)>(DT_RELA, DT_RELASZ);
#else
    image.redirect<ElfW(Rel)>(DT_JMPREL, DT_PLTRELSZ);
    image.redirect<ElfW(Rel)>(DT_REL, DT_RELSZ);
#endif
    return 1;
}

} // namespace

void guardRubysSignals() {
    systemSigaction = reinterpret_cast<decltype(systemSigaction)>(dlsym(RTLD_DEFAULT, "sigaction"));
    systemSigaltstack = reinterpret_cast<decltype(systemSigaltstack)>(dlsym(RTLD_DEFAULT, "sigaltstack"));
    if (systemSigaction && systemSigaltstack && pthread_key_create(&stackKey, dropStack) == 0)
        dl_iterate_phdr(redirectIfRuby, nullptr);
}

void adoptRubysSignals() {}

} // namespace kirin

#else

namespace kirin {

void guardRubysSignals() {}

#ifdef _WIN32

void adoptRubysSignals() {}

#else

static VALUE trap(int argc, VALUE *argv, VALUE) {
    static const ID original = rb_intern("_kirin_trap");
    const VALUE result = rb_funcall_passing_block(rb_path2class("Signal"), original, argc, argv);
    kirin_adopt_signal_handlers();
    return result;
}

void adoptRubysSignals() {
    // Ruby frees its own signal stack as it ends, before this thread's last calls into Go.
    static char memory[4 * goSignalStack];
    stack_t stack = {};
    stack.ss_sp = memory;
    stack.ss_size = sizeof memory;
    sigaltstack(&stack, nullptr);

    const VALUE signal = rb_path2class("Signal");
    rb_define_alias(rb_singleton_class(signal), "_kirin_trap", "trap");
    rb_define_module_function(signal, "trap", KIRIN_METHOD(trap), -1);
    rb_define_global_function("trap", KIRIN_METHOD(trap), -1);
}

#endif

} // namespace kirin

#endif
