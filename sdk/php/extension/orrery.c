// What PHP cannot do without FFI: call the bridge, round to 32 bits, and reach the columns. The
// engine compiles this against the headers of the PHP that it finds. functions.php describes it.

#include <dlfcn.h>
#include <php.h>
#include <stdint.h>
#include <string.h>
#include <zend_observer.h>

typedef const uint8_t* Exchange(const uint8_t* value, uint32_t size);
typedef double ScalarFunction(int32_t function, double a, double b);

// In the order of Columns::SCALARS.
enum {
  SCALAR_BOOL,
  SCALAR_INT32,
  SCALAR_UINT32,
  SCALAR_INT64,
  SCALAR_UINT64,
  SCALAR_FLOAT,
  SCALAR_DOUBLE
};

static Exchange* bridge_next;
static Exchange* bridge_ask;
static ScalarFunction* bridge_scalar;

static PHP_FUNCTION(connect) {
  char* path = NULL;
  size_t length = 0;
  if (zend_parse_parameters(ZEND_NUM_ARGS(), "p", &path, &length) == FAILURE) {
    RETURN_THROWS();
  }
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) {
    zend_throw_error(NULL, "%s", dlerror());
    RETURN_THROWS();
  }
  bridge_next = (Exchange*)dlsym(library, "orrery_bridge_next");
  bridge_ask = (Exchange*)dlsym(library, "orrery_bridge_ask");
  bridge_scalar = (ScalarFunction*)dlsym(library, "orrery_bridge_scalar");
}

static void exchange(Exchange* function, INTERNAL_FUNCTION_PARAMETERS) {
  zend_string* value = NULL;
  ZEND_PARSE_PARAMETERS_START(1, 1)
  Z_PARAM_STR(value)
  ZEND_PARSE_PARAMETERS_END();
  if (function == NULL || ZSTR_LEN(value) > UINT32_MAX) {
    zend_throw_error(NULL, function == NULL ? "the bridge is not open" : "the value is too large");
    RETURN_THROWS();
  }
  const uint8_t* reply = function((const uint8_t*)ZSTR_VAL(value), (uint32_t)ZSTR_LEN(value));
  if (reply == NULL) {
    RETURN_NULL();
  }
  uint32_t size = 0;
  memcpy(&size, reply, sizeof size);
  RETURN_STRINGL((const char*)reply + sizeof size, size);
}

static PHP_FUNCTION(next_job) {
  exchange(bridge_next, INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

static PHP_FUNCTION(ask) {
  exchange(bridge_ask, INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

static PHP_FUNCTION(scalar) {
  zend_long function = 0;
  double a = 0;
  double b = 0;
  ZEND_PARSE_PARAMETERS_START(3, 3)
  Z_PARAM_LONG(function)
  Z_PARAM_DOUBLE(a)
  Z_PARAM_DOUBLE(b)
  ZEND_PARSE_PARAMETERS_END();
  if (bridge_scalar == NULL) {
    zend_throw_error(NULL, "the bridge is not open");
    RETURN_THROWS();
  }
  RETURN_DOUBLE(bridge_scalar((int32_t)function, a, b));
}

static PHP_FUNCTION(single) {
  double number = 0;
  ZEND_PARSE_PARAMETERS_START(1, 1)
  Z_PARAM_DOUBLE(number)
  ZEND_PARSE_PARAMETERS_END();
  RETURN_DOUBLE((float)number);
}

static zend_always_inline void load(zval* item, const void* data, zend_long scalar, uint32_t i) {
  if (scalar == SCALAR_FLOAT) {
    ZVAL_DOUBLE(item, ((const float*)data)[i]);
  } else if (scalar == SCALAR_DOUBLE) {
    ZVAL_DOUBLE(item, ((const double*)data)[i]);
  } else if (scalar == SCALAR_BOOL) {
    ZVAL_BOOL(item, ((const uint8_t*)data)[i] != 0);
  } else if (scalar == SCALAR_INT32) {
    ZVAL_LONG(item, ((const int32_t*)data)[i]);
  } else if (scalar == SCALAR_UINT32) {
    ZVAL_LONG(item, ((const uint32_t*)data)[i]);
  } else {
    ZVAL_LONG(item, ((const int64_t*)data)[i]);
  }
}

static PHP_FUNCTION(read_column) {
  zend_long address = 0;
  zend_long scalar = 0;
  zend_long count = 0;
  if (zend_parse_parameters(ZEND_NUM_ARGS(), "lll", &address, &scalar, &count) == FAILURE) {
    RETURN_THROWS();
  }
  array_init_size(return_value, (uint32_t)count);
  HashTable* list = Z_ARRVAL_P(return_value);
  zend_hash_real_init_packed(list);
  zval* items = list->arPacked;
  const void* data = (const void*)address;
  // Most columns are floats, and a constant takes the branches out of their loop.
  for (uint32_t i = 0; scalar == SCALAR_FLOAT && i < count; ++i) {
    load(&items[i], data, SCALAR_FLOAT, i);
  }
  for (uint32_t i = 0; scalar != SCALAR_FLOAT && i < count; ++i) {
    load(&items[i], data, scalar, i);
  }
  list->nNumUsed = list->nNumOfElements = (uint32_t)count;
  list->nNextFreeElement = count;
}

// False if the column cannot hold it.
static bool store(const zval* item, void* data, zend_long scalar, uint32_t i) {
  ZVAL_DEREF(item);
  const bool is_whole = Z_TYPE_P(item) == IS_LONG;
  if (scalar == SCALAR_BOOL) {
    ((uint8_t*)data)[i] = Z_TYPE_P(item) == IS_TRUE;
    return Z_TYPE_P(item) == IS_TRUE || Z_TYPE_P(item) == IS_FALSE;
  }
  if (scalar >= SCALAR_FLOAT && (is_whole || Z_TYPE_P(item) == IS_DOUBLE)) {
    const double number = is_whole ? (double)Z_LVAL_P(item) : Z_DVAL_P(item);
    if (scalar == SCALAR_FLOAT) {
      ((float*)data)[i] = (float)number;
    } else {
      ((double*)data)[i] = number;
    }
    return true;
  }
  if (!is_whole) {
    return false;
  }
  const zend_long whole = Z_LVAL_P(item);
  if (scalar >= SCALAR_INT64) {
    ((int64_t*)data)[i] = whole;
    return true;
  }
  ((uint32_t*)data)[i] = (uint32_t)whole;
  return scalar == SCALAR_INT32 ? whole == (int32_t)whole : whole == (uint32_t)whole;
}

static PHP_FUNCTION(write_column) {
  zend_long address = 0;
  zend_long scalar = 0;
  HashTable* list = NULL;
  if (zend_parse_parameters(ZEND_NUM_ARGS(), "llh", &address, &scalar, &list) == FAILURE) {
    RETURN_THROWS();
  }
  void* data = (void*)address;
  const uint32_t count = zend_hash_num_elements(list);
  uint32_t i = 0;
  if (scalar == SCALAR_FLOAT && HT_IS_PACKED(list)) {
    for (const zval* items = list->arPacked; i < count && Z_TYPE(items[i]) == IS_DOUBLE; ++i) {
      ((float*)data)[i] = (float)Z_DVAL(items[i]);
    }
  }
  for (; i < count; ++i) {
    const zval* item = zend_hash_index_find(list, i);
    if (item == NULL || !store(item, data, scalar, i)) {
      RETURN_LONG(i);
    }
  }
  RETURN_NULL();
}

// The host reports a fatal error as it shuts down, which takes memory that may have run out.
static void lift_memory_limit(int type, zend_string* file, uint32_t line, zend_string* message) {
  if (type == E_ERROR) {
    PG(memory_limit) = ZEND_LONG_MAX;  // PHP applies this before it unwinds.
  }
}

static PHP_MINIT_FUNCTION(orrery) {
  zend_observer_error_register(lift_memory_limit);
  return SUCCESS;
}

ZEND_BEGIN_ARG_INFO_EX(any_arguments, 0, 0, 0)
ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

// clang-format off
static const zend_function_entry functions[] = {
  ZEND_NS_FE("Orrery\\Internal", connect, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", next_job, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", ask, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", scalar, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", single, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", read_column, any_arguments)
  ZEND_NS_FE("Orrery\\Internal", write_column, any_arguments)
  ZEND_FE_END
};

static zend_module_entry orrery_module_entry = {
  STANDARD_MODULE_HEADER, "orrery", functions, PHP_MINIT(orrery), NULL, NULL, NULL, NULL, NULL,
  STANDARD_MODULE_PROPERTIES
};
// clang-format on

ZEND_GET_MODULE(orrery)
