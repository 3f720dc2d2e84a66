-- Names that other kinds of file share (test.txt, *.lay, *.map) wait for the server's answer: see gridls.claim.
vim.filetype.add({
  extension = {
    ber = 'gridls',
    cub = 'gridls',
    grid = 'gridls',
    level = 'gridls',
    maze = 'gridls',
    sok = 'gridls',
    xsb = 'gridls',
  },
})
