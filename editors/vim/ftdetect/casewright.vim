autocmd BufRead,BufNewFile input.format setfiletype casewright
