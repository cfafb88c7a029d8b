# Needs wavemu on the PATH.
import os
import tempfile

import lit.formats

config.name = "wavemu"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = tempfile.mkdtemp()
config.environment = dict(os.environ, PATH="/usr/lib/llvm-22/bin" + os.pathsep + os.environ["PATH"])
