#pragma once

#include "support/redact.hpp"
