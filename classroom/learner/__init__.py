"""One learner's record and drafts, and their way through lessons and labs."""
