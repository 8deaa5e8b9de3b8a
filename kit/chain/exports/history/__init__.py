"""Reading one week out of many: which rows it needs, and what is kept between runs."""
