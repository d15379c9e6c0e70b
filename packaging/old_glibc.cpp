// Lets the simulator load on glibc 2.34, though it is built against a later one. Each definition
// here is private to the library, and takes the place of a newer symbol of glibc's.
#include <dlfcn.h>
#include <link.h>

#include <cstdint>
#include <span>

// Since 2.38, the headers rename these to versions that also read "0b".
#define USE_OLD(name, Result)                                         \
  Result old_##name(const char*, char**, int) asm(#name);             \
  Result new_##name(const char*, char**, int) asm("__isoc23_" #name); \
  Result new_##name(const char* text, char** end, int base) { return old_##name(text, end, base); }

USE_OLD(strtol, long)
USE_OLD(strtoll, long long)
USE_OLD(strtoul, unsigned long)
USE_OLD(strtoull, unsigned long long)

#if __GLIBC_PREREQ(2, 35)
// libgcc's unwinder asks this for the frame table of the code at an address, and reads no more.
int find_object(void* address, dl_find_object* result) asm("_dl_find_object");
int find_object(void* address, dl_find_object* result) {
  struct Search {
    uintptr_t address;
    void* frames;
  } search{reinterpret_cast<uintptr_t>(address), nullptr};
  const auto visit = [](dl_phdr_info* object, size_t /*size*/, void* data) {
    Search& wanted = *static_cast<Search*>(data);
    bool holds_it = false;
    wanted.frames = nullptr;
    for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      const uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_LOAD) holds_it |= wanted.address - start < segment.p_memsz;
      if (segment.p_type == PT_GNU_EH_FRAME) wanted.frames = reinterpret_cast<void*>(start);
    }
    return holds_it ? 1 : 0;
  };
  if (dl_iterate_phdr(visit, &search) == 0) return -1;
  *result = {};
  result->dlfo_eh_frame = search.frames;
  return 0;
}
#endif
