"""Sets what people were shown, in a thread or an export, beside the log. It imports no other audit folder."""
