import type { Asked } from './sites.ts';

/** Model-written and model-labelled, for Python's documentation: a question, a page that answers it, and words there. */
const QUESTIONS = [
  ['How do I create a virtual environment?', 'venv.html', '-m venv'],
  ['How can I read a CSV file into dictionaries?', 'csv.html', 'DictReader'],
  ['How do I copy a whole directory tree?', 'shutil.html', 'copytree'],
  [
    'What is the default maximum number of workers of a thread pool executor?',
    'concurrent.futures.html',
    'min(32',
  ],
  ['How do I make a dataclass immutable?', 'dataclasses.html', 'frozen'],
  ['How can I pretty print JSON with indentation?', 'json.html', 'indent'],
  ['Why are floating point calculations inaccurate?', 'floatingpoint.html', 'binary'],
  ['How do I rotate log files when they reach a certain size?', 'logging.handlers.html', 'maxBytes'],
  ['Is it safe to unpickle data from an untrusted source?', 'pickle.html', 'trust'],
  ['How do I generate a secure random token for a password reset URL?', 'secrets.html', 'token_urlsafe'],
  ['How can I run several coroutines concurrently and collect the results?', 'asyncio-task.html', 'gather'],
  ['How do I skip a unit test on some condition?', 'unittest.html', 'skipIf'],
  ['How do I avoid SQL injection with placeholders in sqlite?', 'sqlite3.html', 'injection'],
  ['Which environment variable stops Python from writing pyc files?', 'cmdline.html', 'pyc files'],
  ['How do I count the most common elements in a list?', 'collections.html', 'most common'],
  ['How can I cache the results of a function?', 'functools.html', 'memoiz'],
  ['What does the global interpreter lock do?', 'glossary.html', 'only one thread'],
  ['How do I capture the output of a subprocess?', 'subprocess.html', 'capture_output'],
  ['How do I make a regular expression match as few characters as possible?', 're.html', 'non-greedy'],
  [
    'How can I create a temporary directory that is removed afterwards?',
    'tempfile.html',
    'TemporaryDirectory',
  ],
  ['How do I sort in descending order?', 'sorting.html', 'reverse'],
  ['How do I add subcommands to a command line parser?', 'argparse.html', 'add_subparsers'],
  ['What is the default port of the built-in HTTP server?', 'http.server.html', '8000'],
  ['How do I measure how long a small piece of code takes?', 'timeit.html', 'time small bits'],
  ['Why are default argument values shared between calls?', 'programming.html', 'exactly once'],
];

export const DOCS_QUESTIONS: Asked[] = QUESTIONS.map(([question = '', page = '', text = '']) => ({
  text: question,
  answers: [{ page: `/${page}`, text }],
}));
