"""calamine reads xlsx and ods files. It aborts the process if memory runs out, so each file is measured first."""
