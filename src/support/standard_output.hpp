#pragma once

#include <streambuf>

namespace hipguide {

// While it lives, remembers why a write to std::cout failed. Make it before opening any file.
class StandardOutput : private std::streambuf {
 public:
  StandardOutput();
  StandardOutput(const StandardOutput&) = delete;
  StandardOutput& operator=(const StandardOutput&) = delete;
  ~StandardOutput() override;

  // Throws InputError if anything that was printed did not arrive.
  void finish();

 private:
  int_type overflow(int_type letter) override;
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int sync() override;
  bool note(bool succeeded);

  std::streambuf* original_;
  int error_ = 0;
};

}  // namespace hipguide
